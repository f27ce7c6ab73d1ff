# Compiles the conditions of a manifest, and the integer constants that they use, into the nodes
# that bounds.awk evaluates. Part of the program that variants.awk describes.
#
# The meaning of a name in a condition depends on its operator and on the other operand. So the
# parser gives either the number of a node, or "@" and a name that operand() has yet to resolve.

BEGIN {
    level_count = split("||,&&,|,^,&,== !=,< <= > >=,<< >>,+ -,* / %", levels, ",")
    for (level = 1; level <= level_count; level++)
        for (i = split(levels[level], symbols, " "); i > 0; i--)
            precedence[symbols[i]] = level
    for (i = split("char 1 bool 1 short 2 int 4 long 8 longlong 8 size_t 8 ptrdiff_t 8 " \
                   "intptr_t 8 int8_t 1 int16_t 2 int32_t 4 int64_t 8", symbols, " "); i > 0; i -= 2)
        type_size[symbols[i - 1]] = integer_size[symbols[i - 1]] = symbols[i]
    for (i = split("float 4 double 8 dc_half 2 dc_bfloat16 2 dc_fp8_e4m3 1 dc_fp8_e5m2 1 " \
                   "dc_complex64 8 dc_complex128 16", symbols, " "); i > 0; i -= 2)
        type_size[symbols[i - 1]] = symbols[i]
}

# Gives the condition c its nodes, from first_node[c] to last_node[c], of which the last is its
# value. mentions[c, axis] is set for each axis that it depends on.
function compile_condition(c,    root) {
    this_condition = c
    is_unreadable = 0
    first_node[c] = node_count + 1
    split("", macro_node)
    root = operand(parse(condition_text[c] == "" ? "1" : tolower(condition_text[c]), ""), "")
    last_node[c] = new_node("!=", root, new_node("number", 0))
}

# Reports the first fault of a condition, and gives a node so that parsing can go on.
function refuse_condition(message) {
    if (!is_unreadable++)
        report(condition_line[this_condition], message)
    return new_node("number", 0)
}

function cannot_read() {
    if (this_macro != "")
        return refuse_condition("a condition cannot use " this_macro ", which is " this_text \
            "; make it of integers, axes, attributes, constants, operators, min, max and sizeof")
    return refuse_condition("cannot read the condition \"" condition_text[this_condition] \
        "\"; join axes and integers with operators such as ==, <=, *, && and ||")
}

## Nodes

function new_node(kind, a, b, c) {
    operation[++node_count] = kind
    left[node_count] = a + 0
    right[node_count] = b + 0
    third[node_count] = c + 0
    low[node_count] = high[node_count] = a + 0
    return node_count
}

function position_node(axis) {
    mentions[this_condition, axis]
    return new_node("position", axis)
}

# A node for numbers[P], where P is the position of the value that the axis has.
function table_node(axis, numbers,    n, p) {
    mentions[this_condition, axis]
    n = new_node("table", axis, table_size)
    table_low[n] = table_high[n] = numbers[0]
    for (p = 0; p < axis_size[axis]; p++) {
        table[table_size++] = numbers[p]
        table_low[n] = smaller(table_low[n], numbers[p])
        table_high[n] = larger(table_high[n], numbers[p])
    }
    return n
}

# Where C would wrap around, a condition is refused.
function natural(n) {
    is_unsigned[n = new_node("fit", n, 0, INT_MAX)] = 1
    return n
}

function join(a, symbol, b) {
    if (symbol ~ /^(&&|\|\|)$/ || !(is_unsigned[a] || (is_unsigned[b] && symbol !~ /<<|>>/)))
        return new_node(symbol, a, b)
    a = new_node(symbol, natural(a), natural(b))
    return symbol ~ /=|^[<>]$/ ? a : natural(a)
}

function choice(test, a, b) {
    if (!is_unsigned[a] && !is_unsigned[b])
        return new_node("?", test, a, b)
    return natural(new_node("?", test, a, b))
}

## The parser. macro is empty for a condition, and otherwise names the macro whose C text this is.

function parse(text, macro,    saved_rest, saved_token, saved_macro, saved_text, result) {
    saved_rest = rest; saved_token = token; saved_macro = this_macro; saved_text = this_text
    rest = this_text = text
    this_macro = macro
    advance()
    result = parse_choice()
    if (token != "")
        result = cannot_read()
    rest = saved_rest; token = saved_token; this_macro = saved_macro; this_text = saved_text
    return result
}

# Gives the current token, and moves to the next.
function advance(    last) {
    last = token
    sub(/^ +/, "", rest)
    match(rest, /^([A-Za-z0-9_]+|&&|\|\||[<>=!]=|<<|>>|.)?/)
    token = substr(rest, 1, RLENGTH) ""
    rest = substr(rest, RLENGTH + 1)
    return last
}

function expect(wanted) {
    if (advance() != wanted)
        cannot_read()
}

function parse_choice(    test, a) {
    test = parse_binary(1)
    if (token != "?" || this_macro == "")
        return test
    advance()
    a = parse_choice()
    expect(":")
    return choice(test, a, parse_choice())
}

function parse_binary(least_level,    a, b, symbol) {
    a = parse_unary()
    while (token in precedence && precedence[token] >= least_level) {
        symbol = advance()
        b = parse_binary(precedence[symbol] + 1)
        if (symbol ~ /^[=!]=$/ && a ~ /^@/ && b ~ /^@/)
            a = compare_names(substr(a, 2), symbol, substr(b, 2))
        else
            a = join(operand(a, symbol), symbol, operand(b, symbol))
    }
    return a
}

function parse_unary(    word, a) {
    word = advance()
    if (word ~ /^[-+!~]$/) {
        a = operand(parse_unary(), word)
        return word == "+" ? a : join(new_node("number", word == "~" ? -1 : 0),
                                      word == "!" ? "==" : "-", a)
    }
    if (word == "(" && this_macro != "" && token ~ /^[a-z]/ && bare_type(token) in integer_size) {
        word = parse_type()
        return converted(parse_unary(), word)
    }
    if (word == "(") {
        a = parse_choice()
        expect(")")
        return a
    }
    if (word !~ /^[A-Za-z0-9_]+$/)
        return cannot_read()
    if (this_macro != "")
        return parse_c_word(word)
    if (word !~ /^[0-9]+$/)
        return "@" word
    if (word ~ /^0./ || word + 0 > INT_MAX)
        return refuse_condition(word " has a leading zero or needs over 32 bits; correct it")
    return new_node("number", word)
}

## Names in conditions, which are in lower case

function axis_values(axis,    list, p) {
    for (p = 0; p < axis_size[axis] && p < 32; p++)
        list = list " " value_name[axis, p]
    return list (p < axis_size[axis] ? " ..." : "")
}

function has_value(axis, symbol, p) {
    return new_node(symbol, position_node(axis), new_node("number", p))
}

# A node for a name that is not compared with another name. The name of a value then means "the
# variant has this value", so it is refused in arithmetic.
function operand(parsed, symbol,    word, axis, list) {
    if (parsed !~ /^@/)
        return parsed
    word = substr(parsed, 2)
    if (word in axis_named && !is_integral[axis_named[word]])
        return refuse_condition(word " is not a number; compare it with == or != to one of" \
                                axis_values(axis_named[word]))
    if (!(word in axis_named) && word in axis_with) {
        if (symbol ~ /^(!|&&|\|\|)?$/)
            return has_value(axis_with[word], "==", position_of[word])
        return refuse_condition(word " is a value, not a number; write " \
                                tolower(axis_name[axis_with[word]]) " == " word)
    }
    if (toupper(word) in macro_axis)
        return expand(toupper(word))
    for (axis = 1; axis <= axis_count; axis++)
        list = list " " axis_name[axis]
    return refuse_condition("unknown name " word "; a condition takes integers, constants, " \
                            "attributes, and the axes and their values. The axes are" list)
}

# Whether a is an axis, and b is meant as one of its values.
function is_axis_and_value(a, b) {
    return a in axis_named && ((a "=" b) in position_of || !(toupper(b) in macro_axis))
}

# A node that is the same for two axes if their values expand to the same text.
function text_node(axis,    numbers, p) {
    for (p = 0; p < axis_size[axis]; p++) {
        if (!(value_text[axis, p, 0] in text_number))
            text_number[value_text[axis, p, 0]] = ++text_count
        numbers[p] = text_number[value_text[axis, p, 0]]
    }
    return table_node(axis, numbers)
}

function compare_names(a, symbol, b) {
    if (a in axis_named && b in axis_named && !is_integral[axis_named[a]] &&
        !is_integral[axis_named[b]])
        return new_node(symbol, text_node(axis_named[a]), text_node(axis_named[b]))
    if (!is_axis_and_value(a, b))
        return is_axis_and_value(b, a) ? compare_names(b, symbol, a) \
                                       : join(operand("@" a, ""), symbol, operand("@" b, ""))
    if ((a "=" b) in position_of)
        return has_value(axis_named[a], symbol, position_of[a "=" b])
    return refuse_condition(b " is not a value of " a "; its values are" axis_values(axis_named[a]))
}
