# Reads a compiler's errors, and gives the remedy for the errors that are particular to Diecast.
# DC_FAMILY names the family, DC_MACROS its axis macros, DC_WORDS their values, and DC_FUNCTIONS its
# choices, chains and formulas. A hint is printed only after the whole of its error, because the
# error's notes may give the user's line.

function is_listed(word, variable) { return index(" " ENVIRON[variable] " ", " " word " ") }

function say() {
    if (hint != "" && !(hint in said))
        print (place == "" ? "" : place ": ") ENVIRON["DC_FAMILY"] ": " hint >"/dev/stderr"
    said[hint]
    hint = place = ""
}

function about_operation(type, name,    lacks) {
    lacks = type " has no operation " name
    if (name == "dc_same")
        return "a swizzle takes a vector of float, double or 32- or 64-bit integers, and 2 to 4 " \
               "lanes with commas between"
    if (sub(/__.*/, "", name))
        return type " has no operation " name " in this variant, since BATCH renames " name "; " \
               "define DC_OP(" type ", " name "), or rename the symbol of BATCH"
    if (is_listed(toupper(type), "DC_MACROS"))
        return lacks "; in C, that axis is the macro " toupper(type)
    if (name ~ /^(float|double|u?int|u?longlong|unsigned)([234]|[0-9]+_t)?$|^dc_/)
        return lacks "; the type comes first, as in DC_OP(" name ", " type ")"
    if (type ~ /^dc_interval/ && name ~ /^(add|sub|mul|lift|make)$/)
        return lacks " under fast math, where it could not enclose; remove that flag"
    if (name ~ /^(a?(sin|cos|tan)[h2]?|(exp|log)[0-9]*|r?sqrt|cbrt|pow|f(abs|m..|loor)|ceil)f$/)
        return lacks "; one name serves every type, so write " substr(name, 1, length(name) - 1)
    return lacks "; choose another, or define DC_OP(" type ", " name ")"
}

function about(symbol,    name, type) {
    if (symbol ~ /^DC_(OP|SWIZZLE|SET_SWIZZLE)$/)
        return lacks_header
    if (symbol == "DC_IS")
        return "DC_IS is not for the manifest; there, give each value an attribute, as in " \
               "AXIS((mode, step), fast = (0, 1), slow = (1, 2))"
    if (is_listed(symbol, "DC_FUNCTIONS"))
        return "a formula with a list of types is called as " symbol "_TYPE or DC_FORMULA(TYPE, " \
               symbol "); and a CPU body, a reference or hooks get " symbol " only by " \
               "#include \"dc_functions.h\""
    if (is_listed(toupper(symbol), "DC_MACROS") && symbol != toupper(symbol))
        return "in C, " symbol " is the macro " toupper(symbol) "; write that"
    if (is_listed(symbol, "DC_WORDS"))
        return symbol " is a value of an axis, and means nothing in C; test for it with DC_IS(" \
               symbol "), or define what it stands for"
    if (sub(/^(dc_mma_of_|dc_pack_|DC_MATRIX_(OF|ROW)_)/, "", symbol))
        return symbol " is not a type that this primitive takes; see \"Types\" in primitives.md"
    if (symbol ~ /^DC_(TRANSPOSE_|BITS_OF_)/)
        return "a wgmma takes, after B, whether to add to the sums, and then perhaps one of the " \
               "words DC_TRANSPOSE_A, DC_TRANSPOSE_B and DC_TRANSPOSE_BOTH"
    if (symbol ~ /^DC_(MULTIPROCESSORS|OCCUPANCY|RESIDENT_BLOCKS)$/)
        return symbol " is only for the manifest; pass it to the kernel with DERIVED(int, name, " \
               symbol ")"
    if (symbol ~ /^(__[a-z]|half2?$|nv_bfloat16)/)
        return "if " symbol " is one of CUDA's names, see \"Which names a family gets\" in " \
               "builtins.md"
    if (sub(/^dc_sweep_/, "", symbol) && sub(/__.*/, "", symbol))
        return "there is no chain " symbol " here to sweep; declare one with CHAIN, which may " \
               "have a single stage"
    if (symbol !~ /^dc_(op|formula)_/ || !match(symbol, /.*_for_/))
        return ""
    name = substr(symbol, 1, RLENGTH - length("_for_"))
    type = substr(symbol, RLENGTH + 1)
    if (sub(/^dc_op_/, "", name))
        return about_operation(type, name)
    sub(/^dc_formula_/, "", name)
    sub(/__.*/, "", type)
    return "the formula " name " is not made for " type "; add that to its list of types"
}

BEGIN { lacks_header = "a header that uses DC_OP or a swizzle must include diecast/operations.h" }

/: (fatal error|error|warning)/ {
    say()
    message = $0
    is_error = /: (fatal )?error/
    lacks_type = sub(/.*(unknown type name|specifier-qualifier-list before)/, "", message)
    lacks_name = / undeclared (\(|here)/ && sub(/.*error:/, "", message) ||
                 sub(/.*(declaration of function|undeclared function|identifier)/, "", message)
    if ((lacks_type || lacks_name) && match(message, /[A-Za-z0-9_]+/))
        hint = about(name = substr(message, RSTART, RLENGTH))
    if (is_error && /^[^ :(]*(\.m4|dc_tail\.h)[:(]/)
        is_manifest_wrong = 1
    if (hint == "" && lacks_name && /^[^ :(]*\.m4[:(]/)
        hint = "the manifest knows no " name ", and cannot see the names of the kernel's source; " \
               "if it is one of those, repeat it with CONSTANT, or move it to a HEADER"
}

# The compilers quote the line below its error.
/^[ 0-9]*\|/ { sub(/\/[*\/].*/, "") }
# These words in the quoted line show that the user's kernel is not C.
is_error && (/^[ 0-9]*\|.*([a-z]_cast *<|constexpr |template *<|std::|auto )/ ||
             /before .&. token/) {
    if (ENVIRON["DC_ENTRIES"] == "")
        hint = "this is C++, and a kernel is C11 too; see \"Porting a CUDA kernel\" in kernels.md"
}
is_error && /DC_KERNEL *\(/ {
    hint = "DC_KERNEL takes no parameters, since the manifest gives them; write DC_KERNEL { ... }"
}
/storage size of .* isn.t constant|variable length array declaration cannot have .static/ {
    hint = "in C, a const variable cannot size a __shared__ array; use an enum, or a CONSTANT"
}
/(fatal error: .?|included from .*\/)cuda_(fp16|bf16|fp8)\.h/ {
    hint = "a kernel has half and the like without CUDA's header; remove the #include"
}
/^ptxas .*(not supported on|requires) \.target/ {
    hint = "an instruction needs a later architecture; give these variants MIN_ARCH, or for wgmma " \
           "and setmaxnreg ONLY_ARCH(90a), as primitives.md lists"
}
ENVIRON["DC_ENTRIES"] != "" && /dc_tail\.h\([0-9]+\): error/ {
    hint = "ENTRY must name exactly one function; give it its namespace and all of its template " \
           "arguments, and rename any overload"
}
/calling a __host__ function/ { hint = "put DC_INLINE before each function that a kernel calls" }

# Without the header, the definition of an operation reads as that of a function called DC_OP.
lacks_type && /DC_EVERYWHERE.*DC_OP\(/ && !expands { hint = lacks_header }
/expan.* macro .DC_OP/ { expands = 1 }

match($0, /^[^ :(]+(:[0-9]+|\([0-9]+\))/) && $0 !~ /^[^ ]*include\/diecast[\/.]/ {
    place = substr($0, 1, RLENGTH)
    sub(/\(/, ":", place)
    sub(/\)/, "", place)
}

END {
    say()
    if (ENVIRON["DC_ENTRIES"] != "" && ENVIRON["DC_COMPILED_FOR"] == "cpu" && !is_manifest_wrong)
        hint = "to find races, the CPU compiles the source as C; write any C++ above as C, and put " \
               "inline PTX under #ifdef __CUDACC__; or add GPU_ONLY() to the manifest, and check " \
               "on a GPU alone"
    say()
}
