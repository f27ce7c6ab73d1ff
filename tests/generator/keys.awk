# Reads the generator's source, and prints m4 that checks every key, list and field that the source
# spells out. This finds a mistyped name even in a branch that no test runs.

# Sets arguments[1], arguments[2]... from text, which follows a "(", and returns how many there are.
# Each keeps its quoted text, with a 1 in place of every part that is computed.
function split_arguments(text,    count, i, c, quotes, depth) {
    arguments[count = 1] = ""
    for (i = 1; i <= length(text) && depth >= 0; i++) {
        c = substr(text, i, 1)
        if (c == "`" || c == "'")
            quotes += c == "`" ? 1 : -1
        else if (quotes > 0)
            arguments[count] = arguments[count] (depth == 0 ? c : "")
        else if (c == "(" || c == ")")
            depth += c == "(" ? 1 : -1
        else if (c == "," && depth == 0)
            arguments[++count] = ""
        else if (c !~ /[ \n]/ && arguments[count] !~ /1$/)
            arguments[count] = arguments[count] "1"
    }
    for (i = 1; i <= count; i++)
        gsub(/\$[0-9@]/, "1", arguments[i])
    return count
}

# Skips a key whose first part, or whose field, is computed.
function check(key) {
    if (key !~ /^1|^[^:]*:[^:]*:1/)
        print "_dc_check_key(`" key "')"
}

function check_call(macro, count,    i) {
    if (macro ~ /^(get|set|if_set|set_code|once|set_measure|include_if_set)$/)
        check(arguments[1])
    if (macro ~ /^(count|each|each_in|at|at_named|blame|from_line_of)$/)
        check(arguments[1] ":count")
    if (macro ~ /^(each_in|each_named_in|if_mentions)$/)
        check(arguments[2] ":count")
    if (macro ~ /^(of|if_has|as_bool)$/)
        check(arguments[1] ":N:" arguments[2])
    for (i = 2; macro ~ /^(add|put)$/ && i < count; i += 2)
        check(arguments[1] ":N:" arguments[i])
}

!/^#/ { source = source $0 "\n" }

END {
    while (match(source, /_dc_[a-z_]+\(/)) {
        macro = substr(source, RSTART + 4, RLENGTH - 5)
        source = substr(source, RSTART + RLENGTH)
        check_call(macro, split_arguments(substr(source, 1, 1000)))
    }
}
