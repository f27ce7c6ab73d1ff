# Runs after as_c.awk, which has read a source and its headers. Warns where the manifest compiles,
# but probably does not mean what the source does.
#
# DC_DEFINES has the macros of DEFINE, DC_ENTRIES each pass's function, and DC_PARAMETERS the
# manifest's parameters, all as NAME:LINE. DC_AXES has the macros of the axes whose values are
# integers. DC_MANIFEST is the manifest's path.

function warn_at(item, message,    path) {
    path = ENVIRON["DC_MANIFEST"]
    sub(/^\.\//, "", path)
    print path substr(item, index(item, ":")) ": warning: " message >"/dev/stderr"
}

function name_of(item) { return substr(item, 1, index(item, ":") - 1) }

# The text of the HEADER files, and of the CPU body and the host functions, which are in DC_OTHERS.
function read_other_files(    count, paths, file, line) {
    count = split(ENVIRON["DC_OTHERS"], paths)
    for (file in is_c)
        paths[++count] = file
    for (; count > 0; count--) {
        while ((getline line <paths[count]) > 0)
            other_lines[line]
        close(paths[count])
    }
}

function is_in_source(name,    part, n, line) {
    for (line in other_lines)
        if (index(line, name) && has_word(line, name))
            return 1
    for (part = 1; part <= part_count; part++)
        for (n = 1; n <= line_count[part]; n++)
            if (index(lines[part, n], name) && has_word(lines[part, n], name))
                return 1
    return 0
}

# A system header may test a name that starts with an underscore, or NDEBUG.
function check_defines(    defines, d, name) {
    for (d = split(ENVIRON["DC_DEFINES"], defines); d > 0; d--)
        if ((name = name_of(defines[d])) !~ /^(_|NDEBUG$)/ && !is_in_source(name))
            warn_at(defines[d], part_file[1] " never mentions " name "; correct its spelling")
}

# An axis does nothing if only its own statement has its name. The names of its values contain it.
function check_axes(    axes, count, a, line, number, mentions, line_of, found) {
    count = split(ENVIRON["DC_AXES"], axes)
    while (count > 0 && (getline line <ENVIRON["DC_MANIFEST"]) > 0) {
        number++
        sub(/#.*/, "", line)
        line = toupper(line)
        for (a = 1; a <= count; a++)
            if ((found = gsub(axes[a], "&", line)) && (mentions[a] += found) == 1)
                line_of[a] = number
    }
    for (a = 1; a <= count; a++)
        if (mentions[a] == 1 && !is_in_source(axes[a]))
            warn_at(":" line_of[a], "neither " part_file[1] " nor the manifest uses " axes[a] \
                                    ", so its variants are all the same; correct its spelling, " \
                                    "or pass it on with DEFINE(macro, " axes[a] ")")
}

# The text between the parentheses of the first __global__ function of this name, or "".
function parameters_of(name,    part, n, k, text) {
    for (part = 1; part <= part_count; part++) {
        for (n = 1; n <= line_count[part]; n++) {
            if (!index(lines[part, n], "__global__"))
                continue
            text = ""
            for (k = n; k <= line_count[part] && text !~ /[{;]/; k++)
                text = text " " lines[part, k]
            sub(/[{;].*/, "", text)
            if (match(text = bare(text), "[^A-Za-z0-9_]" name "[ \t]*\\([^()]*\\)"))
                return substr(text, RSTART + length(name) + 1, RLENGTH - length(name) - 2)
        }
    }
}

function check_order(function_name,    own, listed, position, count, n, other) {
    count = split(parameters_of(function_name), own, ",")
    if (count != split(ENVIRON["DC_PARAMETERS"], listed))
        return
    for (n = 1; n <= count; n++) {
        gsub(/[ \t]*(\[.*)?$/, "", own[n])
        position[own[n] = substr(own[n], match(own[n], NAME "$"))] = n
    }
    for (n = 1; n <= count; n++) {
        other = position[name_of(listed[n])]
        if (other > n && name_of(listed[other]) == own[n])
            warn_at(listed[n], function_name " takes " own[n] " before " own[other] ", and the " \
                               "manifest lists them the other way round; swap them, or rename them")
    }
}

BEGIN {
    read_other_files()
    check_defines()
    check_axes()
    for (e = split(ENVIRON["DC_ENTRIES"], entry_items); e > 0; e--)
        check_order(name_of(entry_items[e]))
}
