# Fails unless the function of each ENTRY has the parameters that the manifest lists. It runs after
# signatures_in_c.awk or signatures_in_cuda.awk, which call add_parameter.
#
# DC_ENTRIES has each pass's function, and DC_PARAMETERS the manifest's parameters, as NAME:LINE.
# DC_MANIFEST is the manifest's path, and DC_VARIANT the variant's name.

# side is "source" or "manifest". A type is spelled as "float const*". bytes is the size of the
# value, or of what it points to; 0 if that is not known.
function add_parameter(pass, side, type, bytes,    n) {
    n = ++parameter_count[pass, side]
    type_of[pass, side, n] = type
    bytes_of[pass, side, n] = bytes
}

# Gives types that are passed alike one spelling.
function canonical(type) {
    gsub(/ (const|volatile|restrict)|\[[0-9]*\]|[()]/, "", type)
    sub(/long long/, "long", type)
    sub(/^dc_complex64/, "float2", type)
    sub(/^dc_complex128/, "double2", type)
    gsub(/ /, "", type)
    return type
}

# Whether a canonical type is a user's struct or enum, or points to one.
function is_own(type) {
    return type !~ /^((un)?signed|char|short|int|long|float|double|_?[Bb]ool|void)+\**$/ &&
           type !~ /^(u?(char|short|int|long|longlong)|float|double)[1-4](_[0-9]+a)?\**$/ &&
           type !~ /^(dc_(half|bfloat|fp8)|__half|__nv_)|&/
}

function are_alike(pass, n,    given, listed, sizes) {
    given = canonical(type_of[pass, "source", n])
    listed = canonical(type_of[pass, "manifest", n])
    if (given == listed || given == "void*" && listed ~ /\*$/ ||
        given ~ /^char/ && listed ~ /^(un)?signedchar/ && substr(given, 5) == substr(listed, index(listed, "char") + 4))
        return 1
    sizes = bytes_of[pass, "source", n] == bytes_of[pass, "manifest", n]
    return sizes && is_own(given) && (given ~ /\*$/) == (listed ~ /\*$/) &&
           (is_own(listed) || listed ~ /^(unsigned)?int$/ || type_of[pass, "manifest", n] ~ /^dc_complex/)
}

function shown(pass, side, n,    type) {
    type = type_of[pass, side, n]
    if (sub(/ const\*$/, "*", type))
        type = "const " type
    sub(/\*+$/, " &", type)
    return type (is_own(canonical(type_of[pass, side, n])) && bytes_of[pass, side, n] ? \
                 " (" bytes_of[pass, side, n] " bytes)" : "")
}

function report(place, message) {
    sub(/.*:/, "", place)
    print manifest ":" place ": error: in " ENVIRON["DC_VARIANT"] ", " message >"/dev/stderr"
    has_failed = 1
}

function name_in(place) { return substr(place, 1, index(place, ":") - 1) }

function compare(pass, entry,    n, count, list, said) {
    if (is_not_global[pass])
        return report(entry, name_in(entry) " is not __global__; give ENTRY a kernel")
    count = parameter_count[pass, "source"] + 0
    for (n = 1; n <= count; n++)
        list = list (n > 1 ? ", " : "") shown(pass, "source", n)
    if (!parameter_count[pass, "manifest"])
        return report(entry, "the parameters of " name_in(entry) " could not be read; remove any " \
                             "flag that turns off symbols or debug information")
    if (count != listed_count)
        return report(entry, name_in(entry) " takes " count " parameters (" list "), and the " \
                      "manifest gives it " listed_count "; list them in the same order, and use " \
                      "LAUNCH_ARG for a value that it does not take")
    for (n = 1; n <= count; n++) {
        said = "parameter " n " of " name_in(entry) " is " shown(pass, "source", n) ", and "
        if (!are_alike(pass, n))
            report(parameters[n], said name_in(parameters[n]) " is " shown(pass, "manifest", n) "; list " \
                              "the parameters in the function's order, with its types")
        else if (type_of[pass, "source", n] ~ / const\*$/ && type_of[pass, "manifest", n] !~ / const\*$/)
            report(parameters[n], said name_in(parameters[n]) " is written; declare it with IN, or correct " \
                              "the order")
    }
}

END {
    manifest = ENVIRON["DC_MANIFEST"]
    sub(/^\.\//, "", manifest)
    listed_count = split(ENVIRON["DC_PARAMETERS"], parameters)
    pass_count = split(ENVIRON["DC_ENTRIES"], entries)
    for (p = 1; p <= pass_count; p++)
        compare(p, entries[p])
    exit has_failed
}
