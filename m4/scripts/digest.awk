# Runs after sources.awk, and writes 16 characters to the file DC_DIGEST: a hash of the flags in
# DC_CODE_FLAGS and of the family's own sources. Wisdom is stored with this hash, so the hash leaves
# out what would make wisdom stale for no reason: paths, comments, layout, and the toolkit's
# headers.

function is_toolkit(file) {
    return toolkit_header(file) ~ /^(diecast(\.h$|\/)|cpu\/(cuda_runtime|vector_types)\.h$)/ ||
           file == generated_folder "dc_head.h" || file == "<flags>"
}

END {
    hash = "sha256sum | head -c 16 >\"$DC_DIGEST\""
    printf "%s", ENVIRON["DC_CODE_FLAGS"] | hash
    for (f = 1; f <= file_count; f++) {
        for (n = 1; !is_toolkit(files[f]) && n <= size[files[f]]; n++) {
            line = text[files[f], n]
            if (line ~ /^#line|^#(define|undef) DC_HAS_VALUE_/) # DC_SYMBOL has the values
                continue
            gsub(/[ \t]+/, "", line)
            printf "%s", line | hash
            quoted = quoted literals[files[f], n]
        }
    }
    printf "%s", quoted | hash
    if (close(hash) != 0)
        exit 1
}
