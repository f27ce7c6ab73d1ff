# Follows sources.awk, and writes 16 characters to the file DC_DIGEST: a hash of the flags in
# DC_CODE_FLAGS and of the family's own sources. Wisdom is kept with it, so it leaves out what would
# make wisdom stale for no reason: paths, comments, layout, and the toolkit's headers.

function is_toolkit(file) {
    return file ~ /include\/(diecast(\.h$|\/)|cpu\/)|(^|\/)dc_head\.h$|^flags$/
}

END {
    hash = "sha256sum | head -c 16 >\"$DC_DIGEST\""
    printf "%s", ENVIRON["DC_CODE_FLAGS"] | hash
    for (f = 1; f <= file_count; f++) {
        for (n = is_toolkit(files[f]) ? size[files[f]] + 1 : 1; n <= size[files[f]]; n++) {
            line = text[files[f], n] literals[files[f], n]
            gsub(/[ \t]+/, "", line)
            printf "%s", line | hash
        }
    }
    if (close(hash) != 0)
        exit 1
}
