# Runs after sources.awk. Fails on idioms from hand-written variants that would make different
# variants compile to the same code. DC_MACROS names the axis macros, DC_FLAGS the macros of FLAG
# axes, and DC_WORDS the values that DC_IS can test.

# The flag whose existence a conditional tests, or "".
function tested_flag(line,    macro) {
    if (line ~ /^#ifn?def/)
        return subject(line) in is_flag ? subject(line) : ""
    while (line ~ /^#(el)?if/ && match(line, /defined[ \t(]+[A-Za-z0-9_]+/)) {
        macro = subject("#if " substr(line, RSTART, RLENGTH))
        if (macro in is_flag)
            return macro
        line = "#if " substr(line, RSTART + RLENGTH)
    }
    return ""
}

# Refuses #ifdef on a flag, and #define of an axis macro. A default, #ifndef X and then #define X,
# is allowed.
function check_habits(file,    n, line, macro, tested) {
    for (n = 1; n <= size[file]; n++) {
        line = text[file, n]
        macro = tested_flag(line)
        if (macro != "" && !((file, macro) in defined_at))
            fail(file, n, macro " is always defined, as 0 or 1; write #if " macro ", or give the " \
                 "manifest DEFINE(" macro ", 1, condition)")
        if (line ~ /^#(ifndef|undef|if[ \t(]*![ \t(]*defined)/)
            tested[subject(line)]
        else if (line ~ /^#define/ && subject(line) in is_axis && !(subject(line) in tested))
            fail(file, n, "the manifest gives each variant its " subject(line) "; remove this " \
                 "#define, put it under #ifndef, or rename one of the two")
    }
}

# Checks each DC_IS. Its argument must be a value of an axis, or a parameter of the enclosing macro.
# A HEADER may use DC_IS only in a #define, since a HEADER is read before the variant is known.
function check_words(file,    n, line, word, parameters) {
    for (n = 1; n <= size[file]; n++) {
        line = " " text[file, n]
        parameters = match(line, /^ #define[ \t]+[A-Za-z0-9_]+\([^)]*\)/) ? \
                     substr(line, 1, RLENGTH) : ""
        gsub(/[(), \t]/, " ", parameters)
        while (sub(/[^A-Za-z0-9_]DC_IS[ \t]*\(/, "\n", line)) {
            word = line = substr(line, index(line, "\n") + 1)
            gsub(/[ \t]/, "", word)
            if (file in early && text[file, n] !~ /^#define/)
                fail(file, n, "a HEADER is the same for every variant, so DC_IS would never " \
                     "hold; move this to the source")
            else if (sub(/\).*/, "", word) && !(word in is_word) &&
                     !index(parameters, " " word " "))
                fail(file, n, "DC_IS(" word ") would never hold; give it one value of an axis of " \
                     "words (" ENVIRON["DC_WORDS"] "), or test the axis's macro")
        }
    }
}

END {
    add_words(ENVIRON["DC_WORDS"], is_word)
    for (f = 1; f <= file_count; f++)
        check_words(files[f])
    add_words(ENVIRON["DC_MACROS"], is_axis)
    add_words(ENVIRON["DC_FLAGS"], is_flag)
    for (f = 1; f <= file_count; f++)
        if (!(files[f] in early))
            check_habits(files[f])
}
