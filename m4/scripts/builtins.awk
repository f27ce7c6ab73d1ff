# Runs after sources.awk, and prints the flags for diecast/builtins/wanted.h: -DDC_WANTS_SET for
# each set of built-ins that a family uses. A family that defines one of a set's names itself does
# not get the set. Each of CUDA's names for a narrow type is a set of its own. The set
# "steps" has no names: it is for a source whose threads may spin on a volatile.
#
# DC_FILES has the manifest and then the sources, relative to DC_FOLDER. DC_FUNCTIONS has the names
# that the manifest defines, and DC_OPTIONS the compilers' options.

BEGIN {
    integer = "(u?(short|int|ll))"
    narrow = "(half|bfloat16)"
    functions["narrow"] = "__h(2div|b?(add|sub|mul|div|fma|min|max|neg|abs|isnan|isinf|" \
        "(eq|ne|lt|le|gt|ge)u?)2?(_(rn|sat|relu|nan|mask))?)|" \
        "h2?(rint|trunc|ceil|floor|rcp|r?sqrt|(exp|log)(2|10)?|sin|cos|tanh)|" \
        "__(" integer "|float[s2]?|double|halves|lows?|highs?)2" narrow "2?(_r[nzud])?|" \
        "__" narrow "2(" integer "|u?char|float|2float2|" narrow "2)(_r[nzud])?|" \
        "__" narrow "_as_u?short|__u?short_as_" narrow "|__(low|high)2float|" \
        "__lowhigh2highlow|make_" narrow "2"
    functions["hints"] = "__ld(g|c[agsv]|lu)|__st(c[gs]|w[bt])"
    functions["simd"] = "__v((neg|abs|add|sub)(ss|us)?|(avg|hadd|absdiff|sad|min|max)[su]|" \
        "(cmp|set)(eq|ne|[lg][te][su]))[24]"
    functions["integers"] = "__(mulhi|u?mul(64hi|24)|(r|u|ur)hadd|u?sad|funnelshift_[lr]c?|" \
        "brevll|dp2a_(lo|hi)|double2(hi|lo)int|hiloint2double)"
    functions["tanh"] = "__tanhf"
    functions["faults"] = "__trap|__builtin_assume"
    functions["warps"] = "__(match_(any|all)|reduce_(add|min|max|and|or|xor))_sync|__activemask|" \
        "__nanosleep"
    functions["exchanges"] = "atomicAdd|__shfl(_up|_down|_xor)?_sync"
    rounded = "__([fd](add|sub|mul|div|rcp|sqrt)|fmaf?|u?(int|ll)2(float|double)|double2float)"
    functions["nearest"] = rounded "_rn|__frsqrt_rn|__(float|double)2u?(int|ll)_r[nzud]|" \
        "ll?r(int|ound)f?"
    functions["directed"] = rounded "_r[zud]"
    vector = "(u?(char|short|int|longlong)|float|double)1|u?long[1-4]|" \
        "(u?long(long)?|double)4_(16|32)a"
    functions["vectors"] = "make_(" vector ")"
    functions["barriers"] = "dc_(bar_(sync|arrive)|elect_one|mbarrier_[a-z_]+)"
    functions["cp_async"] = "dc_cp_async(_commit|_wait)?"
    functions["grids"] = "dc_(cluster_(rank|arrive(_relaxed)?|wait|sync|map)|grid_sync|" \
        "wait_for_previous_kernel|start_next_kernel)"
    functions["mma"] = "dc_(mma|(ld|st)matrix(_transposed)?|pack|swizzle)"
    functions["tma"] = "dc_(tma_[a-z_]+|fence_proxy_async(_global)?)"
    functions["wgmma"] = "dc_(wgmma_[a-z_]+|setmaxnreg_(inc|dec))"
    type_name = "^((__)?(half2?|nv_bfloat162?)|__nv_fp8_e(4m3|5m2))$"
    standard_header = "^(c?(assert|complex|ctype|errno|fenv|float|inttypes|limits|math|std[a-z]+|" \
        "string|time)|omp|pthread|unistd|sys/.*|.*intrin|arm_neon|cuda|cuda_runtime|" \
        "vector_types)(\\.h)?$"
}

# The set that has this name, or "".
function set_of(name,    set) {
    if (name in known)
        return known[name]
    known[name] = name ~ type_name ? name : name ~ "^(" vector ")$" ? "vectors" : ""
    for (set in functions)
        if (name ~ "^(" functions[set] ")$")
            known[name] = set
    return known[name]
}

function is_type(name) { return name ~ type_name || name ~ "^(" vector ")$" }

# Whether a name is being declared, given the tokens on either side. is_outside says that it is in
# neither a function nor a macro.
function is_declared(before, name, after, is_outside) {
    if (before ~ /^(#define|struct|union|enum)$/)
        return 1
    if (!is_type(name))
        return is_outside || after == "(" && before ~ /^[A-Za-z_]/ && before !~ /^(return|else|do)$/
    if (after ~ /^([=;(\[{}]|__attribute__)$/)
        return 1
    return after ~ /^[,)]$/ && (is_outside || before != "(" && after == ",")
}

# Appends a line's tokens to the family's. "#" follows a directive, and the name in a #define, so
# that neither is taken for the type of whatever comes next.
function add_tokens(line,    is_directive, token) {
    is_directive = line ~ /^#/
    while (match(line, /^#[a-z]+|[A-Za-z0-9_]+|[^ \t]/)) {
        token = substr(line, RSTART, RLENGTH)
        line = substr(line, RSTART + RLENGTH)
        if (!is_directive)
            depth += (token == "{") - (token == "}" && depth > 0)
        tokens[++token_count] = token
        outside[token_count] = !is_directive && depth == 0
        if (is_directive && tokens[token_count - 1] == "#define")
            tokens[++token_count] = "#"
    }
    if (is_directive)
        tokens[++token_count] = "#"
}

function exists(path,    line, status) {
    status = getline line <path
    close(path)
    return status >= 0
}

# Reads the header that an #include names, if it is in the folder or in one of the options' folders.
function follow(name, folder,    f) {
    if (name ~ /^diecast\/builtins\.h$/)
        has_all = 1
    if (name ~ /^(diecast[.\/]|dc_)/)
        return
    if (name ~ /^\// && exists(name))
        return scan(name)
    folders[0] = folder
    for (f = 0; f <= folder_count; f++)
        if (exists(folders[f] "/" name))
            return scan(folders[f] "/" name)
    has_unread += name !~ standard_header
}

function scan(file,    n, line, folder) {
    if (file in size || ++opened > 1000) # a circle of paths that grow
        return
    size[file] = 0
    read_file(file)
    for (n = 1; n <= size[file]; n++)
        if (text[file, n] ~ /DC_HOST_FUNCTION/ && text[file, n] !~ /^#/)
            return # nvcc never reads a host function, and it gets no built-ins
    folder = file
    sub(/\/[^\/]*$/, "", folder)
    for (n = 1; n <= size[file]; n++) {
        line = text[file, n]
        if (!sub(/^#include[ \t]*/, "", line))
            add_tokens(line)
        else if (match(line, /^("[^"]+"|<[^>]+>)/))
            follow(substr(line, 2, RLENGTH - 2), folder)
        else
            has_computed_include = 1
    }
}

# Notes the macros, folders and headers that compiler options name.
function read_options(options,    words, count, i) {
    gsub(/(^| )(-I|-iquote|-isystem|-idirafter)[ =]*/, " -I", options)
    gsub(/(^| )(-include|--pre-include)[ =]*/, " -H", options)
    gsub(/(^| )-D */, " -D", options)
    count = split(options, words, /[ ,()]+/)
    for (i = 1; i <= count; i++) {
        if (sub(/^-I/, "", words[i]))
            folders[++folder_count] = words[i]
        else if (sub(/^-H/, "", words[i]))
            forced[words[i]]
        else if (sub(/^-D/, "", words[i]))
            add_tokens("#define " words[i])
    }
}

# A manifest may use a function, as in a formula or an axis's value, and may have options. Its types
# are also the host's, and so never have CUDA's names for narrow types.
function read_manifest(file,    line, words, i) {
    while ((getline line <file) > 0) {
        if (line ~ /^[ \t]*#/)
            continue
        for (i = split(line, words, /[^A-Za-z0-9_]+/); i > 0; i--)
            if (words[i] !~ type_name)
                used[set_of(words[i])]
        has_narrow_type += line ~ narrow
        gsub(/[(,]/, " ", line)
        read_options(line)
    }
    close(file)
}

function path_of(name) { return name ~ /^\// ? name : ENVIRON["DC_FOLDER"] "/" name }

END {
    count = split(ENVIRON["DC_FILES"], names)
    folders[++folder_count] = ENVIRON["DC_FOLDER"]
    read_options(ENVIRON["DC_OPTIONS"])
    read_manifest(path_of(names[1]))
    for (name in forced)
        follow(name, ".")
    for (f = 2; f <= count; f++)
        follow(names[f], ENVIRON["DC_FOLDER"])
    add_words(ENVIRON["DC_FUNCTIONS"], generated)
    for (name in generated)
        owned[set_of(name)]

    for (t = 1; t <= token_count; t++) {
        if (tokens[t] == "volatile" && tokens[t - 1] !~ /^(__)?asm(__)?$/)
            used["steps"]
        has_narrow_type += tokens[t] ~ narrow
        if (tokens[t] !~ /^[_a-z]/ || (set = set_of(tokens[t])) == "")
            continue
        if (tokens[t] ~ /^dc_/) # no family may define such a name
            used[set]
        else if (tokens[t - 2] != "sizeof" &&
            is_declared(tokens[t - 1], tokens[t], tokens[t + 1], outside[t]))
            owned[set]
        else if (tokens[t] ~ /^(__|atomic)/ || tokens[t + 1] == "(" || is_type(tokens[t]))
            used[set]
    }
    if (!has_narrow_type) # the set only extends those names to the narrow types
        delete used["exchanges"]
    if ("nearest" in owned) # the narrow functions are made of these
        owned["narrow"]
    for (set in used)
        if (set != "" && !(set in owned) &&
            (has_all || !has_computed_include || set == "steps" || functions[set] ~ /^dc_/))
            flags = flags " -DDC_WANTS_" set
    if (flags != "" && has_unread && !has_all)
        flags = flags " -DDC_HAS_UNREAD_HEADER"
    print flags
}
