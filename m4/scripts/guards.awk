# Runs after sources.awk for a family that has BATCH. Fails if one variant's definitions would leak
# into the next variant without an error from nvcc. DC_MACROS names the axis macros, and DC_OWN the
# symbols of BATCH. A name "varies" if its meaning differs between variants. The faults are:
#
# - text that is read once, behind an include guard or #pragma once, and that uses a varying name
#   outside a #define;
# - a #define inside an #if that tests a varying name, with no #undef afterwards;
# - an #undef of a macro that is defined only once;
# - a function that BATCH does not name, which nvcc would take for an overload.

# The first word of line that varies and is not among the blank-separated exceptions, or "".
# The name of a generated function varies only where it is called.
function varying_word(line, exceptions,    words, count, i) {
    count = split(line, words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++)
        if (words[i] in varies && !index(exceptions, " " words[i] " ") &&
            (!(words[i] in generated) || line ~ "(^|[^A-Za-z0-9_])" words[i] "[ \t]*\\("))
            return words[i]
    return ""
}

# Returns line without its #ifdef or defined() tests that have the same result in every variant.
function without_tests(line,    kept, test) {
    if (line ~ /^#ifn?def/)
        return subject(line) in comes_and_goes ? line : ""
    while (line != "" && match(line, /defined[ \t(]+[A-Za-z0-9_]+/)) {
        test = substr(line, RSTART, RLENGTH)
        kept = kept substr(line, 1, RSTART - 1)
        line = substr(line, RSTART + RLENGTH)
        kept = kept (subject("#if " test) in comes_and_goes ? test : " ")
    }
    return kept line
}

# Marks each macro whose text uses a varying name as varying too. Returns how many were newly
# marked.
function spread(    f, n, line, parameters, found) {
    for (f = 1; f <= file_count; f++) {
        for (n = 1; n <= size[files[f]]; n++) {
            line = text[files[f], n]
            if (line !~ /^#define/ || subject(line) in varies)
                continue
            match(line, /^#define[ \t]+[A-Za-z0-9_]+(\([^)]*)?/)
            parameters = substr(line, 1, RLENGTH)
            gsub(/[^A-Za-z0-9_]/, " ", parameters)
            if (varying_word(line, parameters " ") != "") {
                varies[subject(line)]
                found++
            }
        }
    }
    return found
}

# Returns the include guard that the conditional at line n tests, or "". An include guard is a macro
# that the file defines later and that nothing undefines. pattern matches the kind of test wanted:
# for the macro's absence, or for its presence.
function guard_at(file, n, pattern,    macro) {
    macro = subject(text[file, n])
    if (text[file, n] !~ pattern || !((file, macro) in defined_at) || macro in undefined)
        return ""
    return defined_at[file, macro] > n ? macro : ""
}

# once: the file is reached only through text that is read once. chooser: a varying macro that
# decides whether it is reached.
function check(file, once, chooser,    n, line, depth, is_once, chosen_by, opened_at, word, guard) {
    if (file == "" || file in early || (file, once, chooser) in checked)
        return
    checked[file, once, chooser]
    depth = 0
    is_once[0] = once || file in has_pragma
    chosen_by[0] = chooser
    for (n = 1; n <= size[file]; n++) {
        line = text[file, n]
        word = ""
        if (line !~ /^#(define|undef|pragma.*_macro|include[ \t]*["<])/)
            word = varying_word(without_tests(line))
        if (word in own && is_once[depth])
            fail(file, n, word " is named in BATCH, but this line is read only once, because of " \
                 "an include guard; if it is the same for all variants, take it out of BATCH, " \
                 "and otherwise remove the guard")
        if (word != "" && is_once[depth])
            fail(file, n, word " differs between variants, but under BATCH this line is read " \
                 "only once, because of an include guard; remove the guard and name the file's " \
                 "symbols in BATCH, or remove BATCH")
        if (line ~ /^#if/) {
            opened_at[++depth] = n
            guard = word == "" ? guard_at(file, n, "^#(ifndef|if[ \t(]*![ \t(]*defined)") : ""
            is_once[depth] = is_once[depth - 1] || guard != ""
            chosen_by[depth] = word != "" ? word : chosen_by[depth - 1]
        } else if (line ~ /^#else/ && depth > 0) {
            guard = guard_at(file, opened_at[depth], "^#(ifdef|if[ \t(]*defined)")
            is_once[depth] = is_once[depth] || guard != ""
        } else if (line ~ /^#elif/ && word != "") {
            chosen_by[depth] = word
        } else if (line ~ /^#endif/ && depth > 0) {
            depth--
        } else if (line ~ /^#include/) {
            check(included(file, line), is_once[depth], chosen_by[depth])
        } else if (line ~ /^#(define|undef)/ && subject(line) != guard) {
            note_change(file, n, chosen_by[depth], is_once[depth])
        } else if (line !~ /^#/ && is_once[depth]) {
            guarded[file, n]
        }
    }
}

# Records a #define or #undef. A #define that depends on a varying name needs an #undef that every
# variant reaches.
function note_change(file, n, chooser, once,    macro, directive) {
    macro = subject(text[file, n])
    directive = text[file, n] ~ /^#define/ ? "define" : "undef"
    if (directive == "undef" && macro in inherited && !(macro in restored))
        fail(file, n, macro " is from a HEADER or a flag, so under BATCH this would change it " \
             "for the next variant; put the source between #pragma push_macro(\"" macro "\") " \
             "and pop_macro")
    if (directive == "define" && once)
        defined_once[macro]
    if (directive == "undef" && !once)
        removed_at[macro] = file SUBSEP n
    if (directive == "define" && once && chooser != "")
        fail(file, n, macro " depends on " chooser ", but under BATCH this line is read only " \
             "once; remove the include guard, and add #undef " macro " at the end of the source")
    if (chooser == "") {
        if (!once && directive == "undef")
            always_undefined[macro]
        return
    }
    if (directive == "define" && !(macro in chosen_at))
        chosen_at[macro] = file SUBSEP n SUBSEP chooser
    if (!(macro in comes_and_goes))
        learnt++
    comes_and_goes[macro]
    varies[macro]
}

# The name of the function whose body follows this text, or "".
function function_named(heading,    name) {
    while (gsub(/\([^()]*\)/, "\001", heading))
        continue
    if (heading ~ /=/ || !match(heading, /[A-Za-z_][A-Za-z0-9_]*[ \t]*\001[ \t]*$/))
        return ""
    name = subject(substr(heading, RSTART))
    return name ~ /^(__|DC_|(if|for|while|switch)$)/ || name in is_macro || name in varies ? \
        "" : name
}

function check_functions(file,    n, line, depth, heading, mark) {
    for (n = 1; n <= size[file]; n++) {
        line = text[file, n]
        if (line ~ /^#/ || (file, n) in guarded)
            continue
        while (match(line, /[{};]/)) {
            heading = heading " " substr(line, 1, RSTART - 1)
            mark = substr(line, RSTART, 1)
            line = substr(line, RSTART + 1)
            if (mark == "{" && depth++ == 0 && function_named(heading) != "")
                fail(file, n, "the variants of a batch cannot all define " function_named(heading) \
                     "; name it in BATCH, or if it is the same for all, move it to a header with " \
                     "an include guard")
            if (mark == "}" && depth > 0)
                depth--
            heading = ""
        }
        heading = heading " " line
    }
}

END {
    add_words(ENVIRON["DC_OWN"], own)
    add_words("DC_SYMBOL DC_PARAMETERS DC_IS " ENVIRON["DC_MACROS"] " " ENVIRON["DC_OWN"], varies)
    for (key in defined_at) {
        split(key, parts, SUBSEP)
        if (parts[1] in early && toolkit_header(parts[1]) !~ /^diecast[\/.]/)
            inherited[parts[2]]
        if (parts[1] ~ /\/dc_functions\.h$/)
            generated[parts[2]]
    }

    do {
        while (spread())
            continue
        learnt = 0
        split("", checked)
        split("", always_undefined)
        for (f = 1; f <= file_count; f++)
            check(files[f], 0, "")
    } while (learnt)

    for (macro in chosen_at)
        if (!(macro in always_undefined || macro in restored) &&
            split(chosen_at[macro], parts, SUBSEP))
            fail(parts[1], parts[2], macro " depends on " parts[3] ", and under BATCH it would " \
                 "last into the next variant; add #undef " macro " at the end of the source")
    for (macro in removed_at)
        if (macro in defined_once && !(macro in restored) &&
            split(removed_at[macro], parts, SUBSEP))
            fail(parts[1], parts[2], macro " is defined behind an include guard, so under BATCH " \
                 "this would change it for the next variant; remove the guard")
    for (f = 1; f <= file_count; f++)
        if (!(files[f] in early))
            check_functions(files[f])
}
