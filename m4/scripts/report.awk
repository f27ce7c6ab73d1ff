# Prints the table of dc-report. Its input has, for each family, a line of its name and variants,
# and then a line of the files that resources.sh wrote for it.

# Files the kernel under its variant. A later pass has the variant's symbol, "__" and its name.
function add_kernel(    symbol, pass, variant, key) {
    symbol = $1
    while (!(symbol in variant_of) && sub(/_[^_]*$/, "", symbol))
        continue
    variant = variant_of[symbol]
    pass = substr($1, length(symbol) + 3)
    if (!((variant, $2) in passes))
        archs[variant] = archs[variant] " " $2
    passes[variant, $2] = pass == "" ? "- " passes[variant, $2] : passes[variant, $2] " " pass
    key = variant SUBSEP $2 SUBSEP (pass == "" ? "-" : pass)
    row[key] = sprintf("%5s %9d %7d %7d %7d", $2, $3, $4, $5, $6)
    hash[key] = $7
    if (length(variant "/" pass) > width)
        width = length(variant "/" pass)
}

function print_variant(variant, arch,    names, count, i, code, twin, label) {
    count = split(passes[variant, arch], names)
    for (i = 1; i <= count; i++)
        code = code names[i] hash[variant, arch, names[i]]
    if (!((arch, code) in first_with))
        first_with[arch, code] = variant
    twin = first_with[arch, code]
    for (i = 1; i <= count; i++) {
        label = variant (i > 1 ? "/" names[i] : "")
        printf "%-" width "s %s%s\n", label, row[variant, arch, names[i]],
            (i > 1 || twin == variant ? "" : "  same code as " twin)
    }
}

++line_number % 2 == 1 {
    variant_count = split($0, variants) - 1
    family = $1
    width = length(family)
    split("", variant_of); split("", passes); split("", archs); split("", first_with)
    for (v = 2; v <= NF; v++) {
        symbol = family "__" $v
        gsub(/\+/, "_", symbol)
        variant_of[symbol] = $v
    }
    next
}

variant_count > 0 {
    file_count = split($0, files)
    for (f = 1; f <= file_count; f++) {
        while ((getline <files[f]) > 0)
            add_kernel()
        close(files[f])
    }
    printf "%s%-" width "s %5s %9s %7s %7s %7s\n", (printed++ ? "\n" : ""), family, "arch",
        "registers", "shared", "spills", "code"
    for (v = 2; v <= variant_count + 1; v++) {
        arch_count = split(archs[variants[v]], arch_list)
        if (arch_count == 0)
            printf "%-" width "s no code: its MIN_ARCH is above ARCHS\n", variants[v]
        for (a = 1; a <= arch_count; a++)
            print_variant(variants[v], arch_list[a])
    }
}
