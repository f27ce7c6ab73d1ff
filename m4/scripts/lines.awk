# Prepares a manifest for m4: gives it plain line ends and plain blanks, and removes its comments.
# Within C strings, character constants and /* */, what would split a statement or look like a
# comment becomes one of the bytes 3 to 6, which generate.sh turns back at the end.
# If DC_MANIFEST has the manifest's path, this warns of comments that look like C directives.

function hide(literal) {
    gsub(/,/, "\003", literal)
    gsub(/\(/, "\004", literal)
    gsub(/\)/, "\005", literal)
    gsub(/\/\//, "/\006", literal)
    return literal
}

# Text that was copied from a web page or typed with an input method has these, in UTF-8: no-break,
# typographic and ideographic spaces; and zero-width spaces and byte-order marks.
function with_plain_blanks(text) {
    gsub(/\302\240|\342\200[\200-\212\257]|\343\200\200/, " ", text)
    gsub(/\342\200\213|\342\201\240|\357\273\277/, "", text)
    return text
}

# A sentence may start with "if" or "define" too.
function is_directive(comment,    condition) {
    if (comment ~ /^# *(el)?if[ (!]/) {
        condition = comment
        gsub(/^# *(el)?if|defined|\/\*.*|\/\/.*/, "", condition)
        return condition !~ /[A-Za-z0-9_],? +[A-Za-z_]/ &&
               (comment ~ /^#[a-z]/ || condition !~ /[a-z]/)
    }
    return comment ~ /^#(ifn?def|define|undef) |^# *include *["<]|^# *(else|endif) *$/ ||
           comment ~ /^# *(ifn?def|undef) +[A-Za-z0-9_]+ *$/ ||
           comment ~ /^# *define +[A-Z][A-Z0-9_]*(\(.*| +[^ ]+)? *$/
}

function check_comment(comment,    directive) {
    if (ENVIRON["DC_MANIFEST"] == "" || !is_directive(comment))
        return
    match(comment, /[a-z]+/)
    directive = "#" substr(comment, RSTART, RLENGTH)
    print ENVIRON["DC_MANIFEST"] ":" number ": warning: a manifest has no preprocessor, so " \
        directive " is only a comment; " (directive ~ /if|else/ ? \
        "put # before each line that you want to leave out" : \
        "put it in a file, and name that with HEADER") >"/dev/stderr"
}

# TEXT starts inside a /* */ that has several lines. Only // is hidden there, since a /* that is
# never closed may be part of a flag.
function within_long_comment(text,    end, inside) {
    end = index(text, "*/")
    is_in_comment = !end
    inside = end ? substr(text, 1, end - 1) : text
    gsub(/\/\//, "/\006", inside)
    return inside (end ? substr(text, end) : "")
}

function prepare(rest,    done, before, literal) {
    if (is_in_comment)
        rest = within_long_comment(rest)
    while (match(rest, /"([^"\\]|\\.)*"|'([^'\\]|\\.)'|\/\*([^*]|\*+[^*\/])*\*+\/|#/)) {
        literal = substr(rest, RSTART, RLENGTH)
        before = substr(rest, 1, RSTART - 1)
        rest = substr(rest, RSTART + RLENGTH)
        done = done with_plain_blanks(before)
        if (literal == "#") {
            if (done ~ /^ *$/)
                check_comment("#" rest)
            return done
        }
        done = done hide(literal)
    }
    if (match(rest, /\/\*/))
        rest = substr(rest, 1, RSTART + 1) within_long_comment(substr(rest, RSTART + 2))
    return done with_plain_blanks(rest)
}

{
    sub(/\r$/, "")
    count = split($0 "\r", lines, "\r")
    for (i = 1; i < count; i++) {
        number++
        print prepare(lines[i])
    }
}
