# Evaluates a condition's nodes while some axes may still be open. Each node gets bounds, low[n] and
# high[n], on the values that it can have without a fault; they are equal once its axes are known.
# fault[n] is the node at which it may overflow or divide by zero, or else 0.
#
# host/runtime/core/conditions.c evaluates the same nodes in the same way.

BEGIN {
    INT_MAX = 2147483647
    INT_MIN = -2147483648
    OPEN = -1
    for (power[i = 0] = 1; i < 32; i++) # of 2; not every awk has ^
        power[i + 1] = 2 * power[i]
}

function smaller(a, b) { return a < b ? a : b }
function larger(a, b) { return a > b ? a : b }

# Gives the node that has the value of the condition c, for the values in position[AXIS].
function evaluate(c,    n, last, kind, p) {
    for (n = first_node[c]; n <= last_node[c]; n++) {
        if ((kind = operation[n]) == "number")
            continue
        if (kind != "table" && kind != "position") {
            combine(n, kind, left[n], right[n])
        } else if ((p = position[left[n]]) != OPEN) {
            low[n] = high[n] = kind == "table" ? table[right[n] + p] : p
        } else {
            low[n] = kind == "table" ? table_low[n] : 0
            high[n] = kind == "table" ? table_high[n] : axis_size[left[n]] - 1
        }
    }
    return last_node[c]
}

function may_be_zero(n) { return low[n] <= 0 && high[n] >= 0 }
function may_be_true(n) { return low[n] || high[n] }

# Sets the bounds of n, cut to the range from least to most.
function set_bounds(n, from, to, least, most) {
    if ((from < least || to > most) && !fault[n])
        fault[n] = n
    low[n] = from < least || from > most ? least : from
    high[n] = to > most || to < least ? most : to
}

function set_corners(n, a, b, c, d) {
    set_bounds(n, smaller(smaller(a, b), smaller(c, d)), larger(larger(a, b), larger(c, d)),
               INT_MIN, INT_MAX)
}

# For a truth value, from is whether it is sure, and to whether it is possible.
function set_range(n, from, to) {
    low[n] = from
    high[n] = to
}

function shifted_right(a, count) {
    return (a - (a % power[count] + power[count]) % power[count]) / power[count]
}

function bitwise(a, kind, b,    result, bit, ones) {
    for (bit = 0; bit < 32; bit++) {
        ones = (shifted_right(a, bit) % 2 != 0) + (shifted_right(b, bit) % 2 != 0)
        if (kind == "&" ? ones == 2 : kind == "|" ? ones > 0 : ones == 1)
            result += bit < 31 ? power[bit] : INT_MIN
    }
    return result + 0
}

# As in C, && || and ?: ignore a fault in an operand that they do not evaluate.
function combine(n, kind, a, b,    c) {
    fault[n] = fault[a]
    if (kind == "fit")
        return set_bounds(n, low[a], high[a], b, third[n])
    if (kind == "?") {
        c = may_be_zero(a) ? third[n] : b
        b = may_be_true(a) ? b : c
        fault[n] = fault[a] ? fault[a] : fault[b] ? fault[b] : fault[c]
        return set_bounds(n, smaller(low[b], low[c]), larger(high[b], high[c]), INT_MIN, INT_MAX)
    }
    if (!fault[a] && (kind == "&&" ? may_be_true(a) : kind != "||" || may_be_zero(a)))
        fault[n] = fault[b]
    if (kind == "&&")
        set_range(n, !may_be_zero(a) && !may_be_zero(b), may_be_true(a) && may_be_true(b))
    else if (kind == "||")
        set_range(n, !may_be_zero(a) || !may_be_zero(b), may_be_true(a) || may_be_true(b))
    else
        calculate(n, kind, low[a], high[a], low[b], high[b])
}

# The left operand is from a to A, and the right one from b to B.
function calculate(n, kind, a, A, b, B,    is_exact) {
    is_exact = a == A && b == B
    if (kind == "*")
        set_corners(n, a * b, a * B, A * b, A * B)
    else if (kind == "!=")
        set_range(n, A < b || B < a, !is_exact || a != b)
    else if (kind == "==")
        set_range(n, is_exact && a == b, a <= B && b <= A)
    else if (kind == "<=")
        set_range(n, A <= b, a <= B)
    else if (kind == "<")
        set_range(n, A < b, a < B)
    else if (kind == ">=")
        set_range(n, a >= B, A >= b)
    else if (kind == ">")
        set_range(n, a > B, A > b)
    else if (kind == "+")
        set_bounds(n, a + b, A + B, INT_MIN, INT_MAX)
    else if (kind == "-")
        set_bounds(n, a - B, A - b, INT_MIN, INT_MAX)
    else if (kind == "&" || kind == "|" || kind == "^")
        set_range(n, is_exact ? bitwise(a, kind, b) : INT_MIN,
                  is_exact ? bitwise(a, kind, b) : INT_MAX)
    else if (kind == "/" || kind == "%" ? b <= 0 && B >= 0 || a == INT_MIN && B == -1 \
                                        : b < 0 || B > 31)
        set_bounds(n, INT_MIN - 1, INT_MAX, INT_MIN, INT_MAX) # it may fault
    else if (kind == "/")
        set_corners(n, int(a / b), int(a / B), int(A / b), int(A / B))
    else if (kind == "%")
        set_range(n, is_exact ? a % b : smaller(a, 0), is_exact ? a % b : larger(A, 0))
    else if (kind == "<<")
        set_corners(n, a * power[b], a * power[B], A * power[b], A * power[B])
    else
        set_corners(n, shifted_right(a, b), shifted_right(a, B), shifted_right(A, b),
                    shifted_right(A, B))
}

# Stops, with the fault that the condition c has for the current combination.
function refuse_fault(c,    n) {
    n = fault[last_node[c]]
    if (operation[n] == "fit")
        stop(condition_line[c], sprintf("%d does not fit its type in a constant, which may be " \
             "unsigned because of sizeof; use a wider or signed type", low[left[n]]))
    stop(condition_line[c], sprintf("%.0f %s %.0f %s", low[left[n]], operation[n], low[right[n]],
         low[right[n]] == 0 ? "divides by zero; test the divisor first" \
                            : "overflows 32 bits; use smaller numbers"))
}
