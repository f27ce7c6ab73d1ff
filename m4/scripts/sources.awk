# Reads the files that a dependency file lists, for slips.awk, guards.awk and digest.awk. DC_DEFINES
# has nvcc's -D flags. A file is early if dc_head.h includes it, so before any axis macro exists.
# builtins.awk uses only the functions, and gives no dependency file.

# Gives the file's logical lines, without comments or literals, as text[file, n] and place[file, n].
# literals[file, n] has the literals.
function read_file(file,    line, number, first, held, in_comment, token, shown) {
    shown = file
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
            held = held (held ~ /^[ \t]*#[ \t]*(include|pragma.*_macro[ \t]*\()[ \t]*$/ &&
                         token ~ /^"/ ? token : " ")
            line = substr(line, RSTART + RLENGTH)
            if (token !~ /^\//)
                literals[file, size[file] + 1] = literals[file, size[file] + 1] token
            else if (token == "/*" && index(line, "*/"))
                line = substr(line, index(line, "*/") + 2)
            else {
                in_comment = token == "/*"
                line = ""
            }
        }
        line = held line
        sub(/^[ \t]*#[ \t]*/, "#", line)
        text[file, ++size[file]] = line
        place[file, size[file]] = shown ":" first
        if (file ~ /\.as_c\.h$/ && line ~ /^#line/) {
            number = substr(line, length("#line ")) - 1
            shown = literals[file, size[file]]
            gsub(/"/, "", shown)
        }
    }
    close(file)
}

# The macro that a directive names first.
function subject(line) {
    sub(/^#[a-z]*[ \t(!]*(defined[ \t(]+)?/, "", line)
    sub(/[^A-Za-z0-9_].*/, "", line)
    return line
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

# Makes each blank-separated word of list a key of set.
function add_words(list, set,    words, i) {
    for (i = split(list, words); i > 0; i--)
        set[words[i]]
}

function fail(file, n, message) {
    print place[file, n] ": error: " message >"/dev/stderr"
    exit 1
}

function take_stock(file,    n, line) {
    for (n = 1; n <= size[file]; n++) {
        line = text[file, n]
        if (line ~ /^#define/)
            is_macro[subject(line)] = defined_at[file, subject(line)] = n
        else if (line ~ /^#undef/)
            undefined[subject(line)]
        else if (line ~ /^#pragma[ \t]+once/)
            has_pragma[file]
        else if (sub(/^#pragma[ \t]+pop_macro[ \t("]*/, "", line))
            restored[subject(line)]
    }
}

# Finds the folders of the generated files and of the toolkit, as the compiler spells them. A user's
# file may have the same name as one of theirs.
function find_folders(    f) {
    generated_folder = files[1]
    sub(/[^\/]*$/, "", generated_folder)
    for (f = 1; f <= file_count; f++) {
        toolkit_folder = files[f]
        if (sub(/kernels\/include\/diecast\/unit\.h$/, "", toolkit_folder))
            return
    }
}

# The rest of a path that starts with folder, or "".
function within(folder, path) {
    return substr(path, 1, length(folder)) == folder ? substr(path, length(folder) + 1) : ""
}

# A header's name within the toolkit's include folders, or "".
function toolkit_header(path) {
    return within(toolkit_folder "host/include/", path) \
           within(toolkit_folder "kernels/include/", path)
}

# The flags count as one more early file.
function read_flags(    flags, n) {
    early[files[++file_count] = "<flags>"]
    size["<flags>"] = split(ENVIRON["DC_DEFINES"], flags)
    for (n = 1; n <= size["<flags>"]; n++)
        text["<flags>", n] = "#define " substr(flags[n], 3)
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
    find_folders()
    for (f = 1; f <= file_count; f++)
        if (within(generated_folder, files[f]) !~ /^([^\/]*\.(unit|batch)\.c|dc_tail\.h)$/ &&
            toolkit_header(files[f]) !~ /^diecast\/(pass\.h|entry\.h|(operations|builtins)[.\/])/)
            read_file(files[f])
    read_flags()
    for (f = 1; f <= file_count; f++)
        take_stock(files[f])
    mark_early(included("", "#include \"dc_head.h\""))
}
