# Splits the generator's output into files under $BUILD. A line "@@ PATH" starts each file, and
# "@@ PATH/" makes a folder. A file that already holds its text is left alone, so that make
# rebuilds only what a change touches. The first change removes the old plan; see generate.sh.

function unchanged(    count, old, same) {
    same = 1
    while (same && (getline old <path) > 0)
        same = ++count <= line_count && old == lines[count]
    close(path)
    return same && count == line_count
}

function finish_file(    i) {
    if (path == "" || unchanged())
        return
    if (path !~ /\/plan\.new$/ && !has_changes++ && system("rm -f \"$BUILD\"/dc/plan.mk") != 0)
        exit 1
    for (i = 1; i <= line_count; i++)
        print lines[i] >path
    close(path)
}

/^@@ / {
    finish_file()
    path = ""
    line_count = 0
    if ($2 !~ /\/$/)
        path = ENVIRON["BUILD"] "/" $2
    else if (system("mkdir -p \"$BUILD\"/" $2) != 0)
        exit 1
    next
}

{ lines[++line_count] = $0 "" }

END { finish_file() }
