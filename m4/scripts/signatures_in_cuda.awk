# Reads a variant's PTX, and then the demangled symbols of its machine code. Gives signatures.awk the
# parameters of each dc_signature_N; see diecast/existing.h. Appends the mangled name of each pass's
# kernel to the file DC_NAMES, as a line.

/\.entry / {
    kernel = $NF
    sub(/\(.*/, "", kernel)
    is_kernel[kernel]
    if (match(kernel, /^_Z[0-9]+dc_signature_[0-9]+/))
        marker[substr(kernel, index(kernel, "ure_") + 4) + 0] = kernel
    number = 0
}
/^[ \t]*\.param .*_param_[0-9]+/ && match($0, /\.[bfsu][0-9]+ /) {
    bytes = substr($0, RSTART + 2, RLENGTH - 3) / 8
    size[kernel, ++number] = bytes * (match($0, /\[[0-9]+\]/) ? substr($0, RSTART + 1) + 0 : 1)
}
/^\.func|^\.[a-z]+ \.func/ { kernel = "" }
/^\..* dc_entry_[0-9]+_of_.* = / {
    sub(/;.*/, "", $NF)
    entry[substr($0, index($0, "dc_entry_") + length("dc_entry_")) + 0] = $NF
}

# Splits a list of types at its outermost commas.
function split_types(list, types,    count, nesting, i, letter) {
    split("", types)
    for (i = count = 1; i <= length(list); i++) {
        letter = substr(list, i, 1)
        nesting += (letter ~ /[(<]/) - (letter ~ /[)>]/)
        if (letter == "," && nesting == 0)
            i += count++ > 0
        else
            types[count] = types[count] letter
    }
    return list == "" ? 0 : count
}

# The PTX has the size of a value, but not of what a pointer points to.
function add_types(pass, side, list, owner, first,    types, count, i) {
    count = split_types(list, types)
    for (i = first; i <= count; i++)
        add_parameter(pass, side, types[i], types[i] ~ /\*/ ? 0 : size[owner, i])
    return types[1]
}

$4 == "FUNC" && sub(/^.* dc_signature_/, "") {
    pass = $0 + 0
    gsub(/^[0-9]+\(|\)$/, "")
    pointer = add_types(pass, "manifest", $0, marker[pass], 2)
    gsub(/^void \(\*\)\(|\)[^)]*$/, "", pointer)
    add_types(pass, "source", pointer, entry[pass], 1)
}

END {
    for (pass = 1; pass in entry; pass++) {
        print entry[pass] >>ENVIRON["DC_NAMES"]
        is_not_global[pass] = !(entry[pass] in is_kernel)
    }
}
