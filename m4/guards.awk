# Reads a dependency file of a family that has BATCH, and fails if any file in it would keep the
# first variant's meaning for the rest of its batch. DC_VARYING names the macros that differ.
#
# That happens to text that is read once, behind an include guard or #pragma once, and that uses
# such a macro outside a #define. It also happens to a #define that an #if on such a macro chose,
# unless it has an #undef. The files that dc_head.h includes are read before those macros exist.

# Gives the file's logical lines, without comments or literals, as text[file, n] and place[file, n].
function read_file(file,    line, number, first, held, in_comment, token) {
    while ((getline line <file) > 0) {
        first = ++number
        sub(/\r$/, "", line)
        while (sub(/\\$/, "", line) && (getline held <file) > 0) {
            number++
            sub(/\r$/, "", held)
            line = line held
        }
        if (first == 1)
            sub(/^\357\273\277/, "", line)
        if (in_comment)
            line = "/*" line
        in_comment = 0
        held = ""
        while (match(line, /"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|\/[*\/]/)) {
            token = substr(line, RSTART, RLENGTH)
            held = held substr(line, 1, RSTART - 1)
            held = held (held ~ /^[ \t]*#[ \t]*include[ \t]*$/ && token ~ /^"/ ? token : " ")
            line = substr(line, RSTART + RLENGTH)
            if (token == "/*" && index(line, "*/"))
                line = substr(line, index(line, "*/") + 2)
            else if (token ~ /^\//) {
                in_comment = token == "/*"
                line = ""
            }
        }
        line = held line
        sub(/^[ \t]*#[ \t]*/, "#", line)
        text[file, ++size[file]] = line
        place[file, size[file]] = file ":" first
    }
    close(file)
}

# The macro that a directive names first.
function subject(line) {
    sub(/^#[a-z]*[ \t(!]*(defined[ \t(]+)?/, "", line)
    sub(/[^A-Za-z0-9_].*/, "", line)
    return line
}

# The first word of line that varies and is not among the blank-separated exceptions, or "".
function varying_word(line, exceptions,    words, count, i) {
    count = split(line, words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++)
        if (words[i] in varies && !index(exceptions, " " words[i] " "))
            return words[i]
    return ""
}

# line, less its tests of whether a macro is defined where every variant would get the same answer.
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

# A macro varies if its text does. Returns how many more were found to.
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

# The listed file that an #include in file names, or "". One beside that file comes first.
function included(file, line,    folder, f, tail) {
    sub(/^#include[ \t]*["<]/, "", line)
    sub(/[">].*/, "", line)
    folder = file
    sub(/[^\/]*$/, "", folder)
    if ((folder line) in listed)
        return folder line
    while (sub(/^\.\.?\//, "", line))
        continue
    for (f = 1; f <= file_count; f++) {
        tail = substr("/" files[f], length(files[f]) - length(line) + 1)
        if (tail == "/" line)
            return files[f]
    }
    return ""
}

function mark_early(file,    n) {
    if (file == "" || file in early)
        return
    early[file]
    for (n = 1; n <= size[file]; n++)
        if (text[file, n] ~ /^#include/)
            mark_early(included(file, text[file, n]))
}

function fail(file, n, message) {
    print place[file, n] ": error: " message >"/dev/stderr"
    exit 1
}

# Whether the conditional at line n opens a guard: it tests a macro that the file goes on to define
# for good.
function is_guard(file, n,    line) {
    line = text[file, n]
    return line ~ /^#(ifndef|if[ \t(]*![ \t(]*defined)/ && defined_at[file, subject(line)] > n &&
           !(subject(line) in undefined)
}

# once: the file is reached only through text that is read once. chooser: a varying macro that
# decides whether it is reached.
function check(file, once, chooser,    n, line, depth, is_once, chosen_by, word, guard) {
    if (file == "" || file in early || (file, once, chooser) in checked)
        return
    checked[file, once, chooser]
    depth = 0
    is_once[0] = once || file in has_pragma
    chosen_by[0] = chooser
    for (n = 1; n <= size[file]; n++) {
        line = text[file, n]
        word = line ~ /^#(define|undef|include[ \t]*["<])/ ? "" : varying_word(without_tests(line))
        if (word != "" && is_once[depth])
            fail(file, n, word " differs between variants, but under BATCH this line is read " \
                 "only once, because of an include guard; remove the guard and name the file's " \
                 "symbols in BATCH, or remove BATCH")
        if (line ~ /^#if/) {
            depth++
            guard = word == "" && is_guard(file, n) ? subject(line) : ""
            is_once[depth] = is_once[depth - 1] || guard != ""
            chosen_by[depth] = word != "" ? word : chosen_by[depth - 1]
        } else if (line ~ /^#elif/ && word != "") {
            chosen_by[depth] = word
        } else if (line ~ /^#endif/ && depth > 0) {
            depth--
        } else if (line ~ /^#include/) {
            check(included(file, line), is_once[depth], chosen_by[depth])
        } else if (line ~ /^#define/ && chosen_by[depth] != "") {
            if (subject(line) != guard)
                check_choice(file, n, subject(line), chosen_by[depth])
        }
    }
}

function check_choice(file, n, macro, chooser) {
    if (!(macro in undefined))
        fail(file, n, macro " depends on " chooser ", and under BATCH it would last into the " \
             "next variant; add #undef " macro " at the end of the source")
    if (!(macro in comes_and_goes))
        learnt++
    comes_and_goes[macro]
    varies[macro]
}

{
    gsub(/\\ /, "\001")
    for (i = 1; i <= NF; i++) {
        path = $i
        gsub(/\001/, " ", path)
        if (path !~ /[:\\]$/ && !(path in listed))
            listed[files[++file_count] = path]
    }
}

END {
    for (i = split(ENVIRON["DC_VARYING"], seeds); i > 0; i--)
        varies[seeds[i]]
    for (f = 1; f <= file_count; f++) {
        file = files[f]
        if (file ~ /\.(unit|batch)\.c$|\/dc_tail\.h$/)
            continue
        read_file(file)
        for (n = 1; n <= size[file]; n++) {
            line = text[file, n]
            if (line ~ /^#define/)
                defined_at[file, subject(line)] = n
            else if (line ~ /^#undef/)
                undefined[subject(line)]
            else if (line ~ /^#pragma[ \t]+once/)
                has_pragma[file]
        }
    }
    mark_early(included("", "#include \"dc_head.h\""))
    early[included("", "#include \"diecast/pass.h\"")]
    early[included("", "#include \"diecast/entry.h\"")]

    do {
        while (spread())
            continue
        learnt = 0
        split("", checked)
        for (f = 1; f <= file_count; f++)
            check(files[f], 0, "")
    } while (learnt)
}
