# Runs after sources.awk, when a variant has failed to compile. Says so if the source has __global__
# functions, and no ENTRY names one. DC_SOURCES has the paths of the family's kernel sources,
# DC_ENTRIES its functions as NAME:LINE, and DC_FAMILY its name.

function find_kernels(file,    n, code, start) {
    read_file(file)
    for (n = 1; n <= size[file]; n++) {
        has_macro_kernel += text[file, n] ~ /DC_KERNEL/
        if (text[file, n] ~ /__global__/ && text[file, n] !~ /^#/)
            start = place[file, n]
        if (start == "")
            continue
        code = code " " text[file, n]
        gsub(/.*__global__|__(launch_bounds|attribute|cluster_dims)__[ \t]*\(([^()]|\([^()]*\))*\)/, "", code)
        if (!match(code, /[A-Za-z][A-Za-z0-9_]*[A-Za-z0-9]?[ \t]*\(/))
            continue
        code = substr(code, RSTART, RLENGTH - 1)
        gsub(/[ \t]/, "", code)
        if (!(code in place_of))
            kernels = kernels (kernels == "" ? "" : ", ") code
        place_of[last = code] = start
        code = start = ""
    }
}

function say(message) {
    sub(/^\.\//, "", place_of[last])
    print place_of[last] ": " ENVIRON["DC_FAMILY"] ": " message >"/dev/stderr"
}

END {
    for (i = split(ENVIRON["DC_SOURCES"], paths); i > 0; i--)
        find_kernels(paths[i])
    count = split(ENVIRON["DC_ENTRIES"], entries)
    if (kernels != "" && count == 0 && !has_macro_kernel)
        say("to use " (kernels == last ? "this __global__ function" : "one of the __global__ " \
            "functions " kernels) " as it is, add ENTRY(" (kernels == last ? last : "name") ") to the " \
            "manifest, and list its parameters there in order")
    for (i = 1; kernels != "" && i <= count; i++)
        if (sub(/:.*/, "", entries[i]) && !(entries[i] in place_of) && entries[i] ~ /[a-z]/)
            say("ENTRY names " entries[i] ", and the __global__ functions here are " kernels)
}
