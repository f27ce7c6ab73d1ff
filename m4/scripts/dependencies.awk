# Rewrites a dependency file for the target DC_TARGET, without CUDA's own headers. Each variant has
# about a hundred of them, which would slow every make. A stamp file with nvcc's version covers
# changes to them.

{
    sub(/\\$/, "")
    gsub(/\\ /, "\001")
    for (i = 1; i <= NF; i++) {
        if ($i ~ /:$/)
            has_target = 1
        else if (has_target)
            files[++count] = $i
        if ($i ~ /\/cuda_runtime\.h$/ && $i !~ /kernels\/include\/cpu\//)
            toolkit = substr($i, 1, length($i) - length("cuda_runtime.h"))
    }
}

END {
    for (i = 1; i <= count; i++) {
        if (toolkit == "" || index(files[i], toolkit) != 1) {
            gsub(/\001/, "\\ ", files[i])
            kept = kept " " files[i]
        }
    }
    # The second rule lets a header be deleted.
    print ENVIRON["DC_TARGET"] ":" kept
    if (kept != "")
        print substr(kept, 2) ":"
}
