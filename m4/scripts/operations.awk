# Usage: awk -f operations.awk FOLDER FILE...
#
# Prints -DDC_WITHOUT_OPERATIONS unless a family's files, or those that they include in quotes, may
# use diecast/operations.h. That header would add a quarter to the time of a small unit. The flag
# never changes the code of a unit that compiles, so nothing is rebuilt when it comes or goes.

# Whether the file, looked for in either folder, may use the operations. A file that cannot be found
# is assumed to use them.
function may_use(name, folder, other_folder,    path, line, status, lines, count, i) {
    path = name ~ /^\// ? name : folder "/" name
    if (path in seen)
        return 0
    while ((status = (getline line <path)) > 0)
        lines[++count] = line
    close(path)
    if (status < 0)
        return other_folder == "" || may_use(name, other_folder)
    if (++opened > 1000) # a circle of paths that grow
        return 1
    seen[path]
    sub(/\/[^\/]*$/, "", path)
    for (i = 1; i <= count; i++) {
        line = lines[i]
        if (line ~ /DC_OP|SWIZZLE|DC_FORMULA/)
            return 1
        if (!sub(/^[^\/]*#[ \t]*include[ \t]*/, "", line) || line ~ /^(<|"diecast[.\/]|"dc_)/)
            continue
        if (!match(line, /^"[^"]+"/) || may_use(substr(line, 2, RLENGTH - 2), path, ARGV[1]))
            return 1
    }
    return 0
}

BEGIN {
    for (f = 2; f < ARGC; f++)
        if (may_use(ARGV[f], ARGV[1]))
            exit
    print "-DDC_WITHOUT_OPERATIONS"
}
