# Lists the manifest and the sources in DC_FILES, which are relative to DC_FOLDER, and every file
# that those may include, whatever #if says. A compiler could only list the files of the variants
# that are built. DC_OPTIONS has the flags that name further folders. Files that make could not name
# are left out.
# For a file that is not found, it prints each path where the file could appear, after a "?". For
# one that is, it sets path_of[includer, name].

function visit(file,    line, names, count, i, f, beside) {
    if (file in is_listed || file !~ PLAIN_PATH || ++visits > 1000)
        return
    is_listed[file]
    print file
    while ((getline line <file) > 0)
        if (sub(/^[ \t]*#[ \t]*include[ \t]*["<]/, "", line) && sub(/[">].*/, "", line))
            names[++count] = line
    close(file)
    beside = file
    sub(/\/[^\/]*$/, "", beside)
    for (i = 1; i <= count; i++) {
        folders[0] = beside
        for (f = 0; f <= folder_count && !exists(within(folders[f], names[i])); f++)
            continue
        if (f <= folder_count)
            visit(path_of[file, names[i]] = within(folders[f], names[i]))
        else
            for (f = 0; f <= folder_count; f++)
                if (within(folders[f], names[i]) ~ PLAIN_PATH)
                    print "?" within(folders[f], names[i])
    }
}

function within(folder, name) { return name ~ /^\// ? name : folder "/" name }

# A name without a dot, such as that of a C++ header, might be a folder, which mawk cannot read.
function exists(file,    line, status) {
    status = file ~ /\.[A-Za-z]+$/ ? (getline line <file) : -1
    close(file)
    return status >= 0
}

BEGIN {
    PLAIN_PATH = "^[-A-Za-z0-9_./+@\200-\377]+$"
    folders[++folder_count] = ENVIRON["DC_FOLDER"]
    options = ENVIRON["DC_OPTIONS"]
    gsub(/(^| )(-I|-iquote)[ =]*/, " -I", options)
    gsub(/(^| )(-include|--pre-include)[ =]*/, " -H", options)
    count = split(options, words)
    for (w = 1; w <= count; w++)
        if (words[w] ~ /^-I/)
            folders[++folder_count] = substr(words[w], 3)
    file_count = split(ENVIRON["DC_FILES"], files)
    for (w = 1; w <= file_count; w++)
        visit(within(ENVIRON["DC_FOLDER"], files[w]))
    for (w = 1; w <= count; w++)
        if (words[w] ~ /^-H/ && exists(within(".", substr(words[w], 3))))
            visit(within(".", substr(words[w], 3)))
}
