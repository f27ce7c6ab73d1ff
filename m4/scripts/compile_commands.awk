# Prints a compilation database. Each line of the input is a file and then its command, which runs in
# DC_FOLDER. The first command for a file counts.

function as_json(text) {
    gsub(/[\\"]/, "\\\\&", text)
    gsub(/\t/, "\\t", text)
    return "\"" text "\""
}

BEGIN { printf "[" }

NF > 1 && !has_command[$1]++ {
    printf "%s\n  {\"directory\": %s,\n   \"file\": %s,\n   \"command\": %s}", (count++ ? "," : ""),
        as_json(ENVIRON["DC_FOLDER"]), as_json($1), as_json(substr($0, length($1) + 2))
}

END { print "\n]" }
