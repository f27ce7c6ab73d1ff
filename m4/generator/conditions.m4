# Conditions on axes, as REQUIRE takes them. m4_eval silently wraps at 32 bits, so a condition is
# compiled to macro calls that check each step.
#
# While a condition is parsed, each operand is replaced by @N, the number of a record in the list
# node, and parentheses are replaced by brackets. A node's code expands to an integer for the
# combination whose values are _dc_chosen1, _dc_chosen2... The meaning of a name depends on its
# operator and on the other operand, so the node of a name has only the field word.

# _dc_compile_condition(TEXT): the code of a condition, quoted. Empty TEXT is always true.
m4_define(`_dc_compile_condition',
`m4_ifelse(`$1', `', ``1'', `m4_define(`_dc_condition', `$1')m4_undefine(`_dc_unreadable')m4_dnl
_dc_if_match(`$1', `[^-+*/%<>=!&|^~() A-Za-z0-9_]', `_dc_cannot_read',
  `_dc_code_of(_dc_reduce_brackets(_dc_read_operands(m4_translit(``$1'', `()', `[]'))))')')')

# _dc_code_of(NODE, OPERATOR): its code as an operand of OPERATOR, which may be empty.
m4_define(`_dc_code_of',
`m4_ifelse(m4_regexp(`$1', `^@[0-9]+$'), `-1', `_dc_cannot_read',
  _dc_word_of(`$1'), `', `_dc_get(`node:'m4_substr(`$1', `1')`:code')',
  `_dc_code_of(_dc_read_word(_dc_word_of(`$1'), `$2'))')')
m4_define(`_dc_word_of', `_dc_get(`node:'m4_substr(`$1', `1')`:word')')

# _dc_refuse_condition(TEXT): report the first fault of a condition.
m4_define(`_dc_refuse_condition',
`m4_ifdef(`_dc_unreadable', `', `m4_define(`_dc_unreadable')_dc_error(`$1')')')
m4_define(`_dc_cannot_read',
`_dc_refuse_condition(`cannot read the condition "'m4_defn(`_dc_condition')`"; join axes and 'm4_dnl
`integers with operators such as ==, <=, *, && and ||')')

# _dc_new_node(CODE): append a node, and give its @N.
m4_define(`_dc_new_node', `_dc_add(`node', `code', `$1')@_dc_node`'')

## Operands

# _dc_read_operands(TEXT): TEXT without blanks, and with a node for each word.
m4_define(`_dc_read_operands',
`m4_translit(m4_patsubst(`$1', `\w+', `_dc_read_operand(_dc_lower(`\&'))'), ` ')')
m4_define(`_dc_read_operand',
`_dc_if_match(`$1', `^[0-9]+$',
  `_dc_if_integer(`$1', `_dc_new_node(`$1')',
    `_dc_refuse_condition(`$1 has a leading zero or needs over 32 bits; correct it')')',
  `_dc_add(`node', `word', `$1')@_dc_node`'')')

# _dc_read_pair(WORD, OPERATOR, WORD): a node for two names that are compared for equality.
m4_define(`_dc_read_pair',
`m4_ifelse(_dc_if_wordy(`$1', `_dc_if_wordy(`$3', `both')'), `both',
  `_dc_new_node(`m4_ifelse('_dc_text_now(`$1')`, '_dc_text_now(`$3')`, '_dc_outcomes(`$2')`)')',
  `_dc_if_axis_and_value(`$1', `$3', `_dc_compare(`$1', `$2', `$3')',
    `_dc_if_axis_and_value(`$3', `$1', `_dc_compare(`$3', `$2', `$1')',
      `_dc_binary(_dc_code_of(_dc_read_word(`$1')), `$2', _dc_code_of(_dc_read_word(`$3')))')')')')

# _dc_if_wordy(WORD, THEN, ELSE): is WORD an axis that stands for something other than integers?
m4_define(`_dc_if_wordy',
`m4_ifelse(_dc_get(`axis:'_dc_get(`axis named:$1')`:integral'), `0', `$2', `$3')')

# _dc_if_axis_and_value(A, B, THEN, ELSE): is A an axis, and B meant as one of its values?
m4_define(`_dc_if_axis_and_value',
`_dc_if_set(`axis named:$1',
  `_dc_if_set(`word:$1=$2', `$3', `_dc_if_set(`axis named:$2', `$4', `$3')')', `$4')')

# _dc_outcomes(OPERATOR): the results of == or != for operands that are equal, and that are not.
m4_define(`_dc_outcomes', `m4_ifelse(`$1', `==', ``1, 0'', ``0, 1'')')

# _dc_text_now(AXIS): code for the expansion of its macro.
m4_define(`_dc_text_now', ``_dc_text_of(_dc_chosen'_dc_get(`axis named:$1')`)'')
m4_define(`_dc_text_of', `_dc_get(`value:$1:text')')

# _dc_compare(AXIS, OPERATOR, VALUE): a node for whether the axis has, or has not, that value.
m4_define(`_dc_compare',
`_dc_if_set(`word:$1=$3',
  `_dc_new_node(`m4_ifelse(_dc_chosen'_dc_get(`axis named:$1')`, '_dc_get(`word:$1=$3')`, 'm4_dnl
_dc_outcomes(`$2')`)')',
  `_dc_refuse_condition(`$3 is not a value of $1; its values are'm4_dnl
_dc_at_named(`axis', `$1', `_dc_list_values'))')')

# _dc_read_word(WORD, OPERATOR): a node for a name that is not compared with another name. The name
# of a value then means "the variant has this value", so it is refused in arithmetic.
m4_define(`_dc_read_word',
`_dc_if_set(`axis named:$1',
  `_dc_if_wordy(`$1',
    `_dc_refuse_condition(`$1 is not a number; compare it with == or != to one of'm4_dnl
_dc_at_named(`axis', `$1', `_dc_list_values'))',
    `_dc_new_node(`m4_eval('_dc_text_now(`$1')`)')')',
  `_dc_if_set(`word:$1',
    `_dc_if_match(`$2', `^\(!\|&&\|||\)?$', `_dc_compare(_dc_axis_with(`$1'), `==', `$1')',
      `_dc_refuse_condition(`$1 is a value, not a number; write '_dc_axis_with(`$1')` == $1')')',
    `_dc_refuse_condition(`unknown name $1; a condition takes integers, and the axes 'm4_dnl
`and their values. The axes are'_dc_each(`axis', ` _dc_of(`axis', `name')'))')')')

# _dc_axis_with(VALUE): the name of its axis, in lower case.
m4_define(`_dc_axis_with',
`_dc_lower(_dc_get(`axis:'_dc_get(`value:'_dc_get(`word:$1')`:axis')`:name'))')

## Operators

# _dc_reduce_brackets(TEXT): join the nodes of TEXT into one, from the innermost brackets out.
m4_define(`_dc_reduce_brackets',
`_dc_if_match(`$1', `\[[^][]*\]',
  `_dc_reduce_brackets(m4_patsubst(`$1', `\[\([^][]*\)\]', `_dc_bracketed(_dc_reduce(`\1'))'))',
  `_dc_reduce(`$1')')')
m4_define(`_dc_bracketed', `_dc_if_match(`$1', `^@[0-9]+$', `$1', `?')')

# _dc_reduce(TEXT): join the nodes of TEXT, which has no brackets, by the precedence of C.
m4_define(`_dc_reduce',
`_dc_reduce_levels(_dc_reduce_unary(`$1'),
  `[*/%]', `[-+]', `<<\|>>', `[<>]=?', `[=!]=', `&', `\^', `|', `&&', `||')')

m4_define(`_dc_reduce_unary',
`_dc_if_match(`$1', `\(^\|[^0-9]\)[-+!~]@',
  `_dc_reduce_unary(m4_patsubst(`$1', `\(^\|[^0-9]\)\([-+!~]\)\(@[0-9]+\)',
    `\1_dc_unary(`\2', _dc_code_of(`\3', `\2'))'))', `$1')')
m4_define(`_dc_unary',
`_dc_new_node(m4_ifelse(`$1', `-', ``_dc_calculate(0, -, $2)'', ``m4_eval($1($2))''))')

# _dc_reduce_levels(TEXT, OPERATORS...): each OPERATORS is a regexp for one level of precedence.
m4_define(`_dc_reduce_levels',
`m4_ifelse(`$2', `', `$1',
  `_dc_reduce_levels(_dc_reduce_level(`$1', `$2', m4_regexp(`$1', `@[0-9]+\($2\)@')),
    m4_shift(m4_shift($@)))')')

# _dc_reduce_level(TEXT, OPERATORS, INDEX): INDEX is where the first pair to be joined starts.
m4_define(`_dc_reduce_level',
`m4_ifelse(`$3', `-1', `$1', `_dc_reduce_levels(m4_substr(`$1', `0', `$3')`'m4_dnl
m4_regexp(m4_substr(`$1', `$3'), `^\(@[0-9]+\)\([^@]*\)\(@[0-9]+\)\(.*\)',
  `_dc_join(`\1', `\2', `\3')\4'), `$2')')')

# _dc_join(NODE, OPERATOR, NODE): a node for the two.
m4_define(`_dc_join',
`_dc_if_match(_dc_word_of(`$1')`$2'_dc_word_of(`$3'), `^\w+[=!]=\w+$',
  `_dc_read_pair(_dc_word_of(`$1'), `$2', _dc_word_of(`$3'))',
  `_dc_binary(_dc_code_of(`$1', `$2'), `$2', _dc_code_of(`$3', `$2'))')')

# _dc_binary(CODE, OPERATOR, CODE): a node for a binary operation. As in C, && and || short-circuit.
m4_define(`_dc_binary',
`_dc_new_node(m4_ifelse(
  `$2', `&&', ``m4_ifelse($1, 0, 0, `m4_eval($3 != 0)')'',
  `$2', `||', ``m4_ifelse($1, 0, `m4_eval($3 != 0)', 1)'',
  m4_regexp(`$2', `^\([-+*/%]\|<<\|>>\)$'), `0', ``_dc_calculate($1, $2, $3)'',
  ``m4_eval($1 $2 $3)''))')

# _dc_calculate(A, OPERATOR, B): the result, or an error where it would be wrong.
m4_define(`_dc_calculate',
`m4_ifelse(m4_eval(m4_ifelse(
    `$2', `*', `$1 && (($1 * $3) / ($1 + !($1)) != $3 || $1 == -1 && $3 == 1 << 31)',
    `$2', `+', `(($1 + $3) ^ $1) & (($1 + $3) ^ $3) & 1 << 31',
    `$2', `-', `($1 ^ $3) & (($1 - $3) ^ $1) & 1 << 31',
    `$2', `<<', `$3 < 0 || $3 > 31 || $1 << $3 >> $3 != $1',
    `$2', `>>', `$3 < 0 || $3 > 31',
    `$3 == 0 || $1 == 1 << 31 && $3 == -1')),
  `0', `m4_eval(`$1 $2 $3')', `_dc_refuse_calculation($@)')')
m4_define(`_dc_refuse_calculation',
`_dc_blame_line(_dc_condition_line)_dc_error(`$1 $2 $3 'm4_ifelse(`$3', `0',
  ``divides by zero; test the divisor first'', ``overflows 32 bits; use smaller numbers''))m4_dnl
_dc_stop_if_failed')
