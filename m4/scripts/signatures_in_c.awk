# Reads the debug information of a variant's CPU object, as readelf prints it, and gives
# signatures.awk the parameters of each dc_signature_N; see diecast/existing.h.

function offset_in(text) {
    gsub(/^.*<(0x)?|>.*$/, "", text)
    return text
}

/^ *<[0-9]+><[0-9a-f]+>:/ {
    level = substr($1, 2) + 0
    open_at[level] = node = offset_in($1)
    tag[node] = $NF
    if (/DW_TAG_formal_parameter/)
        children[open_at[level - 1]] = children[open_at[level - 1]] " " node
}
/ DW_AT_name/ { name[node] = $0; sub(/.*: /, "", name[node]) }
/ DW_AT_name.* dc_signature_[0-9]+$/ { signature[substr($NF, length("dc_signature_") + 1)] = node }
/ DW_AT_type/ { target[node] = offset_in($NF) }
/ DW_AT_byte_size/ { size[node] = $NF }

# Spells a type, and sets bytes. A struct or an enum with no tag goes by its typedef.
function spell(node, alias) {
    if (node == "")
        return "void"
    if (tag[node] ~ /typedef/)
        return spell(target[node], name[node])
    if (tag[node] ~ /pointer/)
        return spell(target[node]) "*"
    if (tag[node] ~ /const|volatile|restrict|array/)
        return spell(target[node], alias) (tag[node] ~ /const/ ? " const" : "")
    bytes = size[node]
    return node in name ? name[node] : alias
}

function add_children(pass, side, owner, first,    nodes, count, i, type) {
    count = split(children[owner], nodes)
    for (i = first; i <= count; i++) {
        bytes = 0
        type = spell(target[nodes[i]])
        sub(/ const$/, "", type)
        add_parameter(pass, side, type, bytes)
    }
    return target[target[nodes[1]]]
}

END {
    for (pass in signature) {
        kernel = add_children(pass, "manifest", target[target[signature[pass]]], 2)
        add_children(pass, "source", kernel, 1)
    }
}
