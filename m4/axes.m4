# The statements that declare axes.
#
# An axis record has: name, macro, kind (DC_AXIS, DC_FLAG or DC_TUNE), numeric (1 if its values
# are all integers), and first, the number of its first record in the list value, and size.
# A value record has: name, text (what the macro expands to), constant, and axis.
# The key word:SPELLING, in lower case, gives the value that a selector means by SPELLING.

_dc_statement(`AXIS(name, value, ...)', `2', _dc_many,
`_dc_axis_of(`DC_AXIS', `$1', `_dc_map(`_dc_read_value', m4_shift($@))')')

_dc_statement(`TUNE(name, value, ...)', `2', _dc_many,
`_dc_axis_of(`DC_TUNE', `$1', `_dc_map(`_dc_read_value', m4_shift($@))')')

_dc_statement(`FLAG(name)', `1', `1',
`_dc_axis_of(`DC_FLAG', `$1', `_dc_add_value(`no$1', `0', `0')_dc_add_value(`$1', `1', `1')')')

# _dc_axis_of(KIND, NAME, VALUES): add an axis; VALUES expands to calls of _dc_add_value.
m4_define(`_dc_axis_of',
`_dc_if_name(`$2', `an axis',
  `_dc_if_set(`axis named:'_dc_lower(`$2'),
    `_dc_error(`there is already an axis $2; rename one')',
    `_dc_add(`axis', `name', `$2', `macro', _dc_upper(`$2'), `kind', `$1', `numeric', `1',
      `first', m4_incr(_dc_count(`value')), `size', `0')
    _dc_set(`axis named:'_dc_lower(`$2'), _dc_axis)
    _dc_claim_word(_dc_of(`axis', `macro'), `the axis $2')
    _dc_claim(_dc_get(`name')`_$2_of', `the axis $2')
    $3')')')

# _dc_read_value(TEXT): an integer, a range, a word, or word = expansion.
m4_define(`_dc_read_value',
`_dc_if_match(`$1', `^-?[0-9]+$',
  `_dc_if_integer(`$1', `_dc_add_integer(`$1')')',
  `_dc_if_match(`$1', `^-?[0-9]+ *\.\. *-?[0-9]+$',
    `_dc_add_range(_dc_split(`$1', ` *\.\. *'))',
    `_dc_if_match(`$1', `^[0-9]*[A-Za-z]\w*\( *= *[^ =].*\)?$',
      `m4_regexp(`$1', `^\(\w+\)[ =]*\(.*\)', `_dc_add_word(`\1', `\2')')',
      `_dc_error(`"$1" is not a value; write a word, word = text, an integer or 2..16')')')')')

# _dc_if_integer(DIGITS, THEN): m4 and C would read a leading zero as octal, and m4 wraps.
m4_define(`_dc_if_integer',
`m4_ifelse(_dc_if_match(`$1', `^-?0.', `', `m4_eval(`$1')'), `$1', `$2',
  `_dc_error(`$1 has a leading zero or needs over 32 bits; correct it, or write word = $1')')')

m4_define(`_dc_add_word',
`_dc_put(`axis', `numeric', `0')_dc_add_value(`$1', m4_ifelse(`$2', `', ``$1'', ``$2''), `$1')')

m4_define(`_dc_add_integer',
`_dc_add_value(_dc_of(`axis', `name')`'m4_translit(`$1', `-', `m'),
  _dc_if(`$1 < 0', `($1)', `$1'), `$1')')

m4_define(`_dc_add_range',
`_dc_if_integer(`$1', `_dc_if_integer(`$2',
  `_dc_if(`$1 > $2', `_dc_error(`the range $1..$2 is empty; put the smaller end first')',
    `_dc_if(`$2 - $1 < 0 || $2 - $1 >= '_dc_max_variants, `_dc_too_many_variants',
      `_dc_for(`_dc_integer', `$1', `$2', `_dc_add_integer(_dc_integer)')')')')')')

# _dc_add_value(NAME, TEXT, SHORT): add a value to the current axis. SHORT is its spelling after
# "axis=" and in its constant.
m4_define(`_dc_add_value',
`_dc_if_set(`word:'_dc_lower(`$1'),
  `_dc_error(`$1 is already a value of the axis '_dc_at(`value', _dc_get(`word:'_dc_lower(`$1')),
    `_dc_at(`axis', _dc_of(`value', `axis'), `_dc_of(`axis', `name')')')`; rename one')',
  `_dc_add(`value', `name', `$1', `text', `$2', `short', `$3', `axis', _dc_axis,
    `constant', _dc_get(`NAME')`_'_dc_of(`axis', `macro')`_'m4_translit(``$3'', `a-z-', `A-ZM'))
  _dc_put(`axis', `size', m4_incr(_dc_of(`axis', `size')))
  _dc_claim(_dc_of(`value', `constant'), `the value $1')
  _dc_set(`word:'_dc_lower(`$1'), _dc_value)
  _dc_set(`word:'_dc_lower(_dc_of(`axis', `name')`=$1'), _dc_value)
  _dc_set(`word:'_dc_lower(_dc_of(`axis', `name')`=$3'), _dc_value)')')

# _dc_each_value(BODY, SEPARATOR): expand BODY for each value of the current axis.
m4_define(`_dc_each_value',
`_dc_for(`_dc_value', _dc_of(`axis', `first'),
  m4_eval(_dc_of(`axis', `first') + _dc_of(`axis', `size') - 1), `$1', `$2')')

# _dc_value_number: what the constant of the current value equals: the integer itself on a
# numeric axis, and its position otherwise.
m4_define(`_dc_value_number',
`_dc_if(_dc_of(`axis', `numeric'), `_dc_of(`value', `short')',
  `m4_eval(_dc_value - _dc_of(`axis', `first'))')')
