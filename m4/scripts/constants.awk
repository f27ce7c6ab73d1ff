# What conditions.awk needs in order to read the C of a constant, an attribute or an axis's value:
# macros, literals, casts and sizeof.

# A node for a macro. Each is read once for a condition, so the work cannot grow exponentially.
function expand(name,    axis, numbers, p, text, result) {
    if (name in macro_node)
        return macro_node[name] ? macro_node[name] : cannot_read() # it uses itself
    macro_node[name] = 0
    if (!(axis = macro_axis[name])) {
        result = parse(constant_text[name], name)
        if (!(bare_type(constant_type[name]) in integer_size))
            refuse_condition("a condition cannot use " name ", whose type is " constant_type[name] \
                             "; declare it with an integer type, such as int")
        return macro_node[name] = converted(result, constant_type[name])
    }

    for (p = 0; p < axis_size[axis]; p++) {
        text = value_text[axis, p, macro_column[name]]
        gsub(/^\(|\)$/, "", text)
        if (text !~ /^(0|-?[1-9][0-9]*)$/ ||
            (numbers[p] = text + 0) > INT_MAX || text + 0 < INT_MIN)
            break
    }
    if (p == axis_size[axis])
        return macro_node[name] = table_node(axis, numbers)
    result = parse(value_text[axis, 0, macro_column[name]], name)
    for (p = 1; p < axis_size[axis]; p++)
        result = choice(has_value(axis, "==", p),
                        parse(value_text[axis, p, macro_column[name]], name), result)
    return macro_node[name] = result
}

function parse_c_word(word,    a, b) {
    if (word in macro_axis)
        return expand(word)
    if (word ~ /^(true|false)$/)
        return new_node("number", word == "true")
    if (word ~ /^[0-9]/)
        return literal(tolower(word))
    if (word !~ /^(min|max|sizeof)$/ || advance() != "(")
        return cannot_read()
    if (word == "sizeof")
        return natural(size_node(parse_type()))
    a = parse_choice()
    expect(",")
    b = parse_choice()
    expect(")")
    return choice(join(a, word == "min" ? "<" : ">", b), a, b)
}

function literal(word,    has_u, base, value, i, digit) {
    has_u = word ~ /u/
    sub(/[ul]+$/, "", word)
    base = sub(/^0x/, "", word) ? 16 : word ~ /^0/ ? 8 : 10
    for (i = 1; i <= length(word); i++) {
        digit = index("0123456789abcdef", substr(word, i, 1)) - 1
        if (digit < 0 || digit >= base || (value = base * value + digit) > INT_MAX)
            return cannot_read()
    }
    return has_u ? natural(new_node("number", value)) : new_node("number", value)
}

## Types

# The text up to the next ")", which is skipped.
function parse_type(    type) {
    while (token != ")" && token != "")
        type = type (type == "" ? "" : " ") advance()
    expect(")")
    return type
}

# A type without its sign, as a key of type_size.
function bare_type(type) {
    type = " " type " "
    gsub(/ (const|unsigned|signed) /, " ", type)
    if (type ~ / (short|long) /)
        sub(/ int /, " ", type)
    gsub(/ /, "", type)
    sub(/^u/, "", type)
    return type == "" ? "int" : type
}

function converted(n, type,    bits) {
    if (bare_type(type) == "bool")
        return new_node("!=", n, new_node("number", 0))
    bits = bare_type(type) in integer_size ? 8 * integer_size[bare_type(type)] : 32
    if (type ~ /unsigned|uint|size_t/)
        return bits < 32 ? new_node("fit", n, 0, power[bits] - 1) : natural(n)
    bits = smaller(bits, 32)
    return new_node("fit", n, -power[bits - 1], power[bits - 1] - 1)
}

function size_of(type,    bare, lanes) {
    lanes = 1
    if ((bare = bare_type(type)) ~ /^[a-z]+[1-4]$/) {
        lanes = substr(bare, length(bare))
        sub(/.$/, "", bare)
    }
    if (bare in type_size)
        return lanes * type_size[bare]
    refuse_condition("a condition cannot use " this_macro ", because only the C compiler knows " \
                     "the size of " type "; give that size as an attribute, or as a number")
    return 1
}

function size_node(type,    numbers, p) {
    if (!(type in macro_axis) || !macro_axis[type])
        return new_node("number", size_of(type))
    for (p = 0; p < axis_size[macro_axis[type]]; p++)
        numbers[p] = size_of(value_text[macro_axis[type], p, macro_column[type]])
    return table_node(macro_axis[type], numbers)
}
