# The statements that declare a family's arguments and their preconditions. Types and expressions
# are kept as text, with their line, for the C compiler to check.

_dc_statement(`ARG(type, name)', `2', `2', `_dc_add_argument(`$1', `$2')')
_dc_statement(`LAUNCH_ARG(type, name)', `2', `2',
`_dc_add_argument(`$1', `$2')_dc_put(`arg', `launch only', `1')')
_dc_statement(`IN(type, name, length, ...)', `3', _dc_many, `_dc_add_array(`DC_IN', $@)')
_dc_statement(`OUT(type, name, length, ...)', `3', _dc_many, `_dc_add_array(`DC_OUT', $@)')
_dc_statement(`INOUT(type, name, length, ...)', `3', _dc_many, `_dc_add_array(`DC_INOUT', $@)')
_dc_statement(`SCRATCH(type, name, length, ...)', `3', _dc_many,
`_dc_add_array(`DC_SCRATCH', $@)_dc_set(`has scratch')')

# _dc_add_array(ACCESS, TYPE, NAME, DIMENSION...). The limit is one less than a dc_operand holds,
# which leaves a dimension for the components of a vector.
m4_define(`_dc_add_array',
`_dc_if(`$# - 3 > 7', `_dc_error(`$3 has over 7 dimensions; multiply some together')')
_dc_add_argument(`$2', `$3', m4_ifelse(`$#', `4', ``$4'',
  `_dc_as_factor(`$4')_dc_map(`_dc_times', m4_shift(m4_shift(m4_shift(m4_shift($@)))))'), `$1')
_dc_put(`arg', `rank', m4_eval(`$# - 3'), `first', m4_incr(_dc_count(`dimension')))
_dc_put(`arg', `array', m4_eval(_dc_get(`arrays')` + 0'))
_dc_set(`arrays', m4_incr(_dc_of(`arg', `array')))
_dc_map(`_dc_add_dimension', m4_shift(m4_shift(m4_shift($@))))
_dc_put(`arg', `last', _dc_count(`dimension'))')
m4_define(`_dc_add_dimension', `_dc_add(`dimension', `text', `$1')')
m4_define(`_dc_as_factor', `_dc_if_match(`$1', `^\w+$', ``$1'', ``($1)'')')
m4_define(`_dc_times', `` * '_dc_as_factor(`$1')')

# _dc_each_dimension(BODY): expand BODY for each dimension of the current argument, if it has more
# than one, or has STRIDES. _dc_each_stride(BODY) does so only if it has STRIDES.
m4_define(`_dc_each_dimension',
`_dc_if_array(`_dc_if(_dc_of(`arg', `rank')` > 1', `_dc_each_in(`arg', `dimension', `$1')',
  `_dc_each_stride(`$1')')')')
m4_define(`_dc_each_stride', `_dc_if_has(`arg', `strides', `_dc_each_in(`arg', `dimension', `$1')')')

# _dc_add_argument(TYPE, NAME, LENGTH, ACCESS): a scalar has neither of the last two.
m4_define(`_dc_add_argument',
`_dc_if_name(`$2', `an argument',
  `_dc_if_set(`arg named:$2', `_dc_error(`there is already an argument $2; rename one')',
    `_dc_if_match(`$2', `^\(int\|unsigned\|long\|float\|double\|bool\|size_t\|u?int[0-9]+_t\)$',
      `_dc_error(`$2 cannot name an argument; the type comes first, and then the name')',
      `_dc_claim_word(`$2', `the argument $2')')
    _dc_add(`arg', `name', `$2', `type', `$1', `line', _dc_first_line, `length', `$3',
      `access', `$4')
    _dc_set(`arg named:$2', _dc_arg)')')')

_dc_statement(`OPTIONAL(array, ...)', `1', _dc_many, `_dc_map(`_dc_make_optional', $@)')

m4_define(`_dc_make_optional',
`_dc_at_named(`arg', `$1', `_dc_if_match(_dc_of(`arg', `access'), `IN\|OUT',
  `_dc_put(`arg', `optional', `1')',
  `_dc_error(`$1 is not an array declared above; put OPTIONAL after its IN, OUT or INOUT')')')')

_dc_statement(`ALIGNED(array, bytes)', `2', `2',
`_dc_at_named(`arg', `$1', `_dc_if_match(_dc_of(`arg', `access'), `IN\|OUT',
  `_dc_if_has(`arg', `alignment', `_dc_error(`$1 has an ALIGNED already; remove one')')
  _dc_if_integer(`$2', `_dc_if_match(`$2', `^\(1\|2\|4\|8\|16\|32\|64\|128\|256\)$', `',
    `_dc_error(`$1 cannot be aligned to $2 bytes; write a power of two from 1 to 256')')')
  _dc_put(`arg', `alignment', `$2', `alignment line', _dc_first_line)',
  `_dc_if_scratch(`_dc_error(`SCRATCH always starts at a multiple of 16 bytes; remove ALIGNED')',
    `_dc_error(`$1 is not an array declared above; put ALIGNED after its IN, OUT or INOUT')')')')')

_dc_statement(`STRIDES(array, stride, ...)', `2', _dc_many,
`_dc_at_named(`arg', `$1', `_dc_if_match(_dc_of(`arg', `access'), `IN\|OUT',
  `_dc_if_has(`arg', `strides', `_dc_error(`$1 has a STRIDES already; remove one')')
  _dc_if(`$# - 1 == '_dc_of(`arg', `rank'), `_dc_set_strides(m4_shift($@))',
    `_dc_error(`$1 needs a stride for each of its dimensions, of which it has 'm4_dnl
_dc_of(`arg', `rank')`; list them in the same order')')',
  `_dc_error(`$1 is not an array declared above; put STRIDES after its IN, OUT or INOUT')')')')

m4_define(`_dc_set_strides',
`_dc_set(`has strides')_dc_put(`arg', `strides line', _dc_first_line)
_dc_at(`dimension', _dc_of(`arg', `first'), `_dc_map(`_dc_set_stride', $@)')')
m4_define(`_dc_set_stride',
`_dc_put(`dimension', `stride', `$1')_dc_put(`arg', `strides', _dc_of(`arg', `strides')`$1,')
m4_define(`_dc_dimension', m4_incr(_dc_dimension))')

_dc_statement(`MAY_OVERLAP(input, output)', `2', `2',
`_dc_if_match(_dc_at_named(`arg', `$1', `_dc_of(`arg', `access')')m4_dnl
_dc_at_named(`arg', `$2', `_dc_of(`arg', `access')'), `^DC_INDC_\(IN\)?OUT$',
  `_dc_at_named(`arg', `$1', `_dc_put(`arg', `may overlap', `1')')
  _dc_set(`overlaps', _dc_get(`overlaps')`{"$1", "$2"}, ')',
  `_dc_error(`MAY_OVERLAP takes an IN array and then an OUT or INOUT array; declare $1 and $2 'm4_dnl
`so, above this statement')')')

# _dc_if_array(THEN, ELSE), _dc_if_scratch(THEN, ELSE): branch on the current argument.
m4_define(`_dc_if_array', `_dc_if_has(`arg', `access', `$1', `$2')')
m4_define(`_dc_if_scratch', `m4_ifelse(_dc_of(`arg', `access'), `DC_SCRATCH', `$1', `$2')')

# _dc_each_parameter(BODY): expand BODY for each argument that the kernel gets, with commas between.
# _dc_parameter counts them from 0.
m4_define(`_dc_each_parameter',
`m4_define(`_dc_parameter', `-1')_dc_each(`arg', `_dc_if_has(`arg', `launch only', `',
  `_dc_next_parameter()m4_ifelse(_dc_parameter, `0', `', ``, '')$1')')')

# _dc_each_launch_argument(BODY): expand BODY for each LAUNCH_ARG. _dc_parameter goes on counting
# from _dc_each_extra. Of the user's functions, only DC_INPUTS gets these arguments.
m4_define(`_dc_each_launch_argument',
`_dc_each(`arg', `_dc_if_has(`arg', `launch only', `_dc_next_parameter()$1')')')

# _dc_each_operand(BODY): expand BODY for each argument but SCRATCH. _dc_operand counts them from 0.
m4_define(`_dc_each_operand',
`m4_pushdef(`_dc_operand', `-1')_dc_each(`arg', `_dc_if_scratch(`',
  `m4_define(`_dc_operand', m4_incr(_dc_operand))$1')')m4_popdef(`_dc_operand')')

_dc_statement(`PRECONDITION(condition, "what the caller must do")', `2', `2',
`_dc_add(`precondition', `condition', `$1', `message', `$2', `line', _dc_first_line)
_dc_if_match(`$2', `^".*"$', `',
  `_dc_error(`the message of PRECONDITION is a C string; put it in double quotes')')')
