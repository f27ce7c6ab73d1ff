# Reads the symbols of dc_layout.c, as readelf prints them, and then its PTX. Fails if a variable has
# two sizes. m4/generator/emit_layout.m4 writes that file, and DC_MANIFEST is the manifest's path.

$4 == "OBJECT" && $8 ~ /^dc_line_/ { on_host[$8] = $3 }

/\.global .* dc_line_[A-Za-z0-9_]*\[[0-9]+\]/ {
    match($0, /dc_line_[A-Za-z0-9_]*\[[0-9]+/)
    split(substr($0, RSTART, RLENGTH), parts, "[")
    symbol = parts[1]
    match($0, /\.[bfsu][0-9]+ /)
    bytes = parts[2] * substr($0, RSTART + 2, RLENGTH - 3) / 8
    if (on_host[symbol] == bytes || on_host[symbol] == sprintf("0x%x", bytes))
        next

    line = name = substr(symbol, length("dc_line_") + 1)
    sub(/_.*/, "", line)
    sub(/^[0-9]+_/, "", name)
    sub(/_in_dc_.*/, "", name)
    manifest = ENVIRON["DC_MANIFEST"]
    sub(/^\.\//, "", manifest)
    if (!reported[name]++)
        printf "%s:%d: error: the type of %s has a size of %s bytes on the host, and of %d on the " \
               "GPU; avoid long double and empty structs, and give the C compiler and nvcc the same " \
               "definition, with any macros in CPPFLAGS\n",
               manifest, line, name, on_host[symbol], bytes >"/dev/stderr"
    has_failed = 1
}

END { exit has_failed }
