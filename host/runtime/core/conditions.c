/* m4/scripts/bounds.awk evaluates the same nodes in the same way. */
#include "core/conditions.h"

#include <string.h>

/* The values that a node can have without a fault. */
typedef struct {
    int64_t low, high;
    bool may_fault;
} bounds;

static const bounds anything = {INT32_MIN, INT32_MAX, false};

static int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }
static bool may_be_zero(bounds x) { return x.low <= 0 && x.high >= 0; }
static bool may_be_true(bounds x) { return x.low || x.high; }
static bounds between(int64_t low, int64_t high) { return (bounds){low, high, false}; }

static bounds cut(bounds x, int64_t least, int64_t most)
{
    return (bounds){x.low < least || x.low > most ? least : x.low,
                    x.high > most || x.high < least ? most : x.high,
                    x.may_fault || x.low < least || x.high > most};
}

static int64_t apply(char operation, int64_t a, int64_t b)
{
    switch (operation) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return a / b;
    case '%':
        return a % b;
    case '&':
        return a & b;
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '<':
        return a * ((int64_t)1 << b);
    default:
        return a >> b;
    }
}

/* Shifts come here as < and >. Most operations have their extremes at those of their operands. */
static bounds calculate(char operation, bounds a, bounds b)
{
    const bool divides = operation == '/' || operation == '%';
    if (divides ? may_be_zero(b) || (a.low == INT32_MIN && b.high == -1)
                : (operation == '<' || operation == '>') && (b.low < 0 || b.high > 31))
        return (bounds){INT32_MIN, INT32_MAX, true};
    if ((a.low < a.high || b.low < b.high) && strchr("%&|^", operation))
        return divides ? between(smaller(a.low, 0), larger(a.high, 0)) : anything;
    const int64_t w = apply(operation, a.low, b.low), x = apply(operation, a.low, b.high);
    const int64_t y = apply(operation, a.high, b.low), z = apply(operation, a.high, b.high);
    return cut(between(smaller(smaller(w, x), smaller(y, z)), larger(larger(w, x), larger(y, z))),
               INT32_MIN, INT32_MAX);
}

static bounds compare(const char *operation, bounds a, bounds b)
{
    const bool is_equal = a.low == a.high && b.low == b.high && a.low == b.low;
    const bool may_be_equal = a.low <= b.high && b.low <= a.high, is_strict = !operation[1];
    return *operation == '='   ? between(is_equal, may_be_equal)
           : *operation == '!' ? between(!may_be_equal, !is_equal)
           : *operation == '<' ? between(a.high + is_strict <= b.low, a.low + is_strict <= b.high)
                               : between(b.high + is_strict <= a.low, b.low + is_strict <= a.high);
}

/* As in C, && and || ignore a fault in an operand that they do not evaluate. */
static bounds combine(const char *operation, bounds a, bounds b)
{
    const bool is_doubled = operation[1] == *operation;
    bounds result;
    if (is_doubled && *operation == '&') {
        result = between(!may_be_zero(a) && !may_be_zero(b), may_be_true(a) && may_be_true(b));
        b.may_fault &= may_be_true(a);
    } else if (is_doubled && *operation == '|') {
        result = between(!may_be_zero(a) || !may_be_zero(b), may_be_true(a) || may_be_true(b));
        b.may_fault &= may_be_zero(a);
    } else if (operation[1] == '=' || (!is_doubled && (*operation == '<' || *operation == '>'))) {
        result = compare(operation, a, b);
    } else {
        result = calculate(*operation, a, b);
    }
    result.may_fault |= a.may_fault || b.may_fault;
    return result;
}

static bounds choose(bounds test, bounds if_true, bounds if_false)
{
    const bounds a = may_be_true(test) ? if_true : if_false;
    const bounds b = may_be_zero(test) ? if_false : if_true;
    return (bounds){smaller(a.low, b.low), larger(a.high, b.high),
                    test.may_fault || a.may_fault || b.may_fault};
}

static bounds read_axis(const dc_family *family, const dc_node *node, int position)
{
    if (*node->operation == 'p')
        return position < 0 ? between(0, family->axes[node->a - 1].size - 1)
                            : between(position, position);
    if (position < 0)
        return between(node->c, node->d);
    const int number = family->conditions->numbers[node->b + position];
    return between(number, number);
}

static bounds evaluate(const dc_family *family, const int *positions, int first, int root)
{
    bounds of[root - first + 1];
    for (int n = first; n <= root; n++) {
        const dc_node *node = &family->conditions->nodes[n];
        const char kind = *node->operation;
        of[n - first] =
            kind == 'n'                  ? between(node->a, node->a)
            : kind == 'p' || kind == 't' ? read_axis(family, node, positions[node->a - 1])
            : kind == 'f'                ? cut(of[node->a - first], node->b, node->c)
            : kind == '?' ? choose(of[node->a - first], of[node->b - first], of[node->c - first])
                          : combine(node->operation, of[node->a - first], of[node->b - first]);
    }
    return of[root - first];
}

int dc_unmet_requirement(const dc_family *family, const int *positions)
{
    bool is_whole = true;
    for (int a = 0; a < family->axis_count; a++)
        is_whole &= positions[a] >= 0;
    const int *roots = family->conditions ? family->conditions->roots : NULL;
    for (int r = 0; roots && roots[r]; r++) {
        const bounds value = evaluate(family, positions, r ? roots[r - 1] + 1 : 1, roots[r]);
        if (!may_be_true(value) || (is_whole && value.may_fault))
            return r + 1;
    }
    return 0;
}
