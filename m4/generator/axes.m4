# The statements that declare axes, whose macros differ between variants.

_dc_statement(`AXIS(name, value, ...)', `2', _dc_many,
`_dc_read_axis(`DC_AXIS', `$1', `_dc_map(`_dc_read_value', m4_shift($@))')')

_dc_statement(`TUNE(name, value, ...)', `2', _dc_many,
`_dc_set(`has tune')_dc_read_axis(`DC_TUNE', `$1', `_dc_map(`_dc_read_value', m4_shift($@))')')

_dc_statement(`SEARCH(name, value, ...)', `2', _dc_many,
`_dc_set(`has tune')_dc_set(`has search')_dc_read_axis(`DC_TUNE', `$1',
  `_dc_put(`axis', `searched', `1')_dc_map(`_dc_read_value', m4_shift($@))')')

_dc_statement(`FLAG(name)', `1', `1',
`_dc_add_axis(`DC_FLAG', `_dc_add_value(`no$1', `0', `0')_dc_add_value(`$1', `1', `1')', `$1')')

# _dc_read_axis(KIND, HEADING, VALUES): HEADING is a name, or (name, attribute, ...).
m4_define(`_dc_read_axis',
`_dc_if_match(`$2', `^([^()]*)$',
  `_dc_add_axis(`$1', `$3'_dc_map(`_dc_as_argument', _dc_items$2))',
  `_dc_add_axis(`$1', `$3', `$2')')')

# _dc_add_axis(KIND, VALUES, NAME, ATTRIBUTE...): VALUES expands to calls of _dc_add_value.
m4_define(`_dc_add_axis',
`_dc_if_name(`$3', `an axis',
  `_dc_if_set(`axis named:'_dc_lower(`$3'),
    `_dc_error(`there is already an axis $3; rename one')',
    `_dc_add(`axis', `name', `$3', `macro', _dc_upper(`$3'), `kind', `$1', `numeric', `1',
      `integral', `1', `first', m4_incr(_dc_count(`value')), `size', `0', `attributes', `0')
    _dc_set(`axis named:'_dc_lower(`$3'), _dc_axis)
    _dc_claim(_dc_get(`name')`_$3_of', `the axis $3')
    _dc_add_axis_macro(`$3', `the axis $3', `text')
    _dc_map(`_dc_add_attribute'm4_ifelse(`$#', `3', `', `, m4_shift(m4_shift(m4_shift($@)))'))
    $2')')')

m4_define(`_dc_add_attribute',
`_dc_put(`axis', `attributes', m4_incr(_dc_of(`axis', `attributes')))
_dc_if_name(`$1', `an attribute',
  `_dc_add_axis_macro(`$1', `the attribute $1', `text'_dc_of(`axis', `attributes'))')')

# _dc_add_axis_macro(NAME, WHAT, FIELD): a macro for that field of the current axis's values.
m4_define(`_dc_add_axis_macro',
`_dc_add_macro(`$1', `$2', m4_ifelse(_dc_of(`axis', `kind'), `DC_TUNE', `1', `0'))
_dc_put(`macro', `axis', _dc_axis, `field', `$3')')

# _dc_add_macro(NAME, WHAT, TUNED): WHAT describes the macro in messages.
m4_define(`_dc_add_macro',
`_dc_claim_word(_dc_upper(`$1'), `$2')
_dc_add(`macro', `name', _dc_upper(`$1'), `written', `$1', `what', `$2', `tuned', `$3')
_dc_set(`macro named:'_dc_upper(`$1'), _dc_macro)')

## Values

# _dc_read_value(TEXT): an integer, a range, a word, or word = expansion.
m4_define(`_dc_read_value',
`_dc_if(_dc_of(`axis', `attributes'), `_dc_read_row(`$1')',
  `_dc_if_match(`$1', `^-?[0-9]+$',
    `_dc_need_integer(`$1', `_dc_add_integer(`$1')')',
    `_dc_if_match(`$1', `^-?[0-9]+ *\.\. *-?[0-9]+$',
      `_dc_add_range(_dc_split(`$1', ` *\.\. *'))',
      `_dc_if_match(`$1', `^[0-9]*[A-Za-z]\w*\( *= *[^ =].*\)?$',
        `_dc_if_match(`$1', `=[^"({]*\w +\w+ *=\([^=]\|$\)',
          `_dc_error(`"$1" is two values; put a comma between them')')
        m4_regexp(`$1', `^\(\w+\)[ =]*\(.*\)', `_dc_add_word(`\1', `\2')')',
        `_dc_error(`"$1" is not a value; write a word, word = text, an integer or 2..16')')')')')')

# _dc_read_row(TEXT): word = (expansion, attribute, ...). Any text after the list is an error.
m4_define(`_dc_read_row',
`_dc_if_match(`$1', `^[0-9]*[A-Za-z]\w* *= *(.*)$',
  `m4_regexp(`$1', `^\(\w+\)[ =]*\(.*\)',
    `_dc_check_row(`\1', _dc_map(`_dc_tally_cell', _dc_items\2, `end'), `\2')')',
  `_dc_refuse_row(`$1')')')
m4_define(`_dc_tally_cell', `m4_ifelse(`$1', `', `empty', `x')')

# _dc_check_row(WORD, TALLY, LIST): TALLY must have an x for the expansion, for each attribute, and
# for the end mark.
m4_define(`_dc_check_row',
`m4_ifelse(`$2:'_dc_discard$3, _dc_for(`_dc_column', `-1', _dc_of(`axis', `attributes'), `x')`:',
  `_dc_add_row(`$1'_dc_map(`_dc_as_argument', _dc_items$3))', `_dc_refuse_row(`$1 = $3')')')
m4_define(`_dc_refuse_row',
`_dc_error(`"$1" does not fit the heading of the axis; write word = ('m4_dnl
_dc_each_macro_of_axis(` _dc_of(`macro', `written')')` ), with commas between')')

# _dc_add_row(WORD, EXPANSION, ATTRIBUTE...)
m4_define(`_dc_add_row',
`_dc_add_word(`$1', `$2')m4_define(`_dc_column', `0')m4_dnl
_dc_map(`_dc_add_cell', m4_shift(m4_shift($@)))')
m4_define(`_dc_add_cell',
`m4_define(`_dc_column', m4_incr(_dc_column))m4_dnl
_dc_put(`value', `text'_dc_column, _dc_as_operand(`$1'),
  `written', _dc_of(`value', `written')`, $1')')

# _dc_need_integer(DIGITS, THEN): expand THEN if DIGITS is a valid integer, or else report why not.
m4_define(`_dc_need_integer',
`_dc_if_integer(`$1', `$2',
  `_dc_error(`$1 has a leading zero or needs over 32 bits; correct it, or write word = $1')')')

# _dc_add_word(WORD, EXPANSION): without an EXPANSION, the word stands for itself.
m4_define(`_dc_add_word',
`_dc_put(`axis', `numeric', `0')
_dc_if_integer(`$2', `', `_dc_put(`axis', `integral', `0')')
_dc_add_value(`$1', m4_ifelse(`$2', `', ``$1'', `_dc_as_operand(`$2')'), `$1')
_dc_put(`value', `written', `$2')')

m4_define(`_dc_add_integer',
`_dc_put(`axis', `has integer', `1')
_dc_add_value(_dc_of(`axis', `name')`'m4_translit(`$1', `-', `m'),
  m4_ifelse(m4_index(`$1', `-'), `0', `($1)', `$1'), `$1')')

# _dc_add_range(FIRST, LAST): refuses too many values before it spends time on them.
m4_define(`_dc_max_values', `_dc_at_least(`100000', _dc_max_variants)')
m4_define(`_dc_add_range',
`_dc_need_integer(`$1', `_dc_need_integer(`$2',
  `_dc_if(`$1 > $2', `_dc_error(`the range $1..$2 is empty; put the smaller end first')',
    `_dc_if(`$2 - $1 < 0 || $2 - $1 >= '_dc_max_values - _dc_count(`value') + _dc_axis - 1,
      `_dc_error(`the axes have over '_dc_max_values` values; drop some, or raise 'm4_dnl
`DC_MAX_VARIANTS')',
      `_dc_for(`_dc_integer', `$1', `$2', `_dc_add_integer(_dc_integer)')')')')')')

# _dc_add_value(NAME, TEXT, SHORT): add a value to the current axis. SHORT is its spelling after
# "axis=" and in its constant. A range may have thousands of values, so this must be quick.
m4_define(`_dc_add_value',
`_dc_add_value_of($@, _dc_lower(`$1'), _dc_lower(_dc_of(`axis', `name')), _dc_lower(`$3'),
  m4_incr(_dc_count(`value')),
  _dc_get(`NAME')`_'_dc_of(`axis', `macro')`_'m4_translit(``$3'', `a-z-', `A-ZM'), _dc_axis)')

# _dc_add_value_of(NAME, TEXT, SHORT, LOWER-CASE-NAME, LOWER-CASE-AXIS, LOWER-CASE-SHORT, NUMBER,
# CONSTANT, AXIS)
m4_define(`_dc_add_value_of',
`_dc_if_set(`word:$4', `_dc_refuse_second_value(`$1')', `_dc_store_value($@)')')
m4_define(`_dc_store_value',
`m4_define(`_dc_value', `$7')'_dc_set_code(`value:count', `$7')m4_dnl
_dc_set_code(`value:$7:name', `$1')_dc_set_code(`value:$7:text', `$2')m4_dnl
_dc_set_code(`value:$7:short', `$3')_dc_set_code(`value:$7:constant', `$8')m4_dnl
_dc_set_code(`value:$7:axis', `$9')_dc_set_code(`word:$4', `$7')m4_dnl
_dc_set_code(`word:$5=$4', `$7')_dc_set_code(`word:$5=$6', `$7')m4_dnl
`_dc_put(`axis', `size', m4_incr(_dc_of(`axis', `size')))_dc_claim(`$8', `the value $1')')
m4_define(`_dc_refuse_second_value',
`_dc_error(`$1 is already a value of the axis '_dc_at(`value', _dc_get(`word:'_dc_lower(`$1')),
  `_dc_at(`axis', _dc_of(`value', `axis'), `_dc_of(`axis', `name')')')`; rename one')')

# _dc_if_has_words(THEN): expand THEN if any value of the current axis was written as a word. The
# values of a FLAG do not count as words.
m4_define(`_dc_if_has_words', `m4_ifelse(_dc_of(`axis', `numeric'), `0', `$1')')

# _dc_each_value(BODY, SEPARATOR): expand BODY for each value of the current axis.
m4_define(`_dc_each_value',
`_dc_for(`_dc_value', _dc_of(`axis', `first'),
  m4_eval(_dc_of(`axis', `first') + _dc_of(`axis', `size') - 1), `$1', `$2')')

# _dc_list_values: the first values of the current axis, for a message.
m4_define(`_dc_list_values',
`_dc_each_early_value(` _dc_of(`value', `name')')m4_dnl
_dc_if(_dc_of(`axis', `size')` > '_dc_early_values, ` ...')')

# _dc_each_early_value(BODY): the first values of the current axis; a range may have thousands.
m4_define(`_dc_early_values', `32')
m4_define(`_dc_each_early_value',
`_dc_each_value(`_dc_if(_dc_value - _dc_of(`axis', `first')` < '_dc_early_values, `$1')')')

# _dc_value_number: the number that the current value's C constant equals. Call it only once for
# each value. An integer value is its own number. On an axis of words, a word's number is its index.
# On an axis that mixes the two, a word gets the integer that it expands to, unless another value
# has that integer; it then gets a number near INT_MIN, which no caller would pass by accident.
m4_define(`_dc_value_number',
`_dc_if_match(_dc_of(`value', `short'), `^-?[0-9]+$', `_dc_of(`value', `short')',
  `_dc_if_has(`axis', `has integer',
    `_dc_number_of_word(_dc_of(`value', `text'), _dc_lower(_dc_of(`axis', `name')))',
    `m4_eval(_dc_value - _dc_of(`axis', `first'))')')')

# _dc_number_of_word(EXPANSION, LOWER-CASE-AXIS)
m4_define(`_dc_number_of_word',
`m4_ifelse(_dc_if_match(`$1', `^\(0\|-?[1-9][0-9]?[0-9]?[0-9]?[0-9]?[0-9]?\)$',
    `_dc_if_set(`word:$2=$1', `', `_dc_if_set(`number:$2=$1', `', `free')')'), `free',
  `_dc_set(`number:$2=$1')$1', `m4_eval(_dc_value - 2147483647)')')

## Macros

# _dc_each_macro_of_axis(BODY): expand BODY for the macros of the current axis.
m4_define(`_dc_each_macro_of_axis',
`_dc_each(`macro', `m4_ifelse(_dc_of(`macro', `axis'), _dc_axis, `$1')')')

# _dc_each_expansion(BODY): expand BODY for each value of the current macro, which has an axis.
# _dc_expansion is what the macro then stands for.
m4_define(`_dc_each_expansion', `_dc_at(`axis', _dc_of(`macro', `axis'), `_dc_each_value(`$1')')')
m4_define(`_dc_expansion', `_dc_of(`value', _dc_of(`macro', `field'))')

# _dc_macro_texts: every expansion of the current macro, each followed by a comma. A numeric axis
# gives none, because it may have thousands and they contain no identifiers.
m4_define(`_dc_macro_texts',
`_dc_if_has(`macro', `axis',
  `_dc_if(_dc_get(`axis:'_dc_of(`macro', `axis')`:numeric'), `',
    `_dc_each_expansion(`_dc_expansion`,'')')',
  `_dc_of(`macro', `text')`,'')')
