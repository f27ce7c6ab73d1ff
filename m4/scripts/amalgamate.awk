# Usage: awk -f amalgamate.awk HEADER
#
# Prints a generated header with the text of the project's headers in place of their #include
# lines, so that it can be installed alone. It looks for them beside the file that includes them,
# and in the current folder. Diecast's own, NAME.def and any that it cannot find stay as includes.

function is_file(path) { return system("test -f " quoted(path)) == 0 }

function quoted(text) {
    gsub(/'/, "'\\\\''", text)
    return "'" text "'"
}

function output_of(command,    line) {
    command | getline line
    close(command)
    return line
}

function resolve(name, includer,    path) {
    if (name ~ /^diecast[.\/]/ || includer == ARGV[1] && name ~ /^[^\/]*\.def$/)
        return ""
    sub(/[^\/]*$/, "", includer)
    path = name !~ /^\// && is_file(includer name) ? includer name : is_file(name) ? name : ""
    return path == "" ? "" : output_of("realpath -- " quoted(path))
}

# Whether a line ends within a comment, given whether it starts within one.
function ends_in_comment(line, in_comment) {
    if (in_comment)
        line = "/*" line
    gsub(/"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|\/\*([^*]|\*+[^*\/])*\*+\/|\/\/.*|\/\*.*/, "\n&", line)
    sub(/.*\n/, "", line)
    return line ~ /^\/\*/ && substr(line, 3) !~ /\*\//
}

# A file that includes itself, directly or not, is skipped, as its include guard would do. #pragma
# once becomes an include guard, since another family may have the same header.
function expand(path,    line, name, inner, count, guard, in_comment, is_code) {
    is_open[path]
    while ((getline line <path) > 0) {
        if (count++ == 0)
            sub(/^\357\273\277/, "", line)
        is_code = !in_comment
        in_comment = ends_in_comment(line, in_comment)
        name = line
        if (is_code && sub(/^[ \t]*#[ \t]*include[ \t]*"/, "", name) && sub(/".*/, "", name) &&
            (inner = resolve(name, path)) != "") {
            if (!(inner in is_open))
                expand(inner)
            sub(/^[^"]*"[^"]*"/, "", line)
        } else if (is_code && sub(/^[ \t]*#[ \t]*pragma[ \t]+once/, "", line) && guard == "") {
            guard = "DC_ONCE_" substr(output_of("sha256sum <" quoted(path)), 1, 16)
            print "#ifndef " guard "\n#define " guard
        }
        print line
    }
    if (guard != "")
        print "#endif"
    close(path)
    delete is_open[path]
}

BEGIN { expand(ARGV[1]) }
