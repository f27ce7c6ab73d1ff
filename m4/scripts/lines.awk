# Prepares a manifest for m4: gives it plain line ends, and removes its byte-order mark and its
# comments. Within C strings and character constants, what would split a statement becomes one of
# the bytes 3, 4 and 5, which generate.sh turns back at the end.

function hide(literal) {
    gsub(/,/, "\003", literal)
    gsub(/\(/, "\004", literal)
    gsub(/\)/, "\005", literal)
    return literal
}

function prepare(rest,    done) {
    while (match(rest, /"([^"\\]|\\.)*"|'([^'\\]|\\.)'|#/)) {
        done = done substr(rest, 1, RSTART - 1)
        if (RLENGTH == 1)
            return done
        done = done hide(substr(rest, RSTART, RLENGTH))
        rest = substr(rest, RSTART + RLENGTH)
    }
    return done rest
}

NR == 1 { sub(/^\357\273\277/, "") }

{
    sub(/\r$/, "")
    count = split($0 "\r", lines, "\r")
    for (i = 1; i < count; i++)
        print prepare(lines[i])
}
