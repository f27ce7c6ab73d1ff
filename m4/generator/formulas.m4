# The statement FORMULA; expressions.m4 parses its text. docs/operations.md is the manual.

_dc_statement(`FORMULA(name, type, (parameters), expression)', `4', `4',
`_dc_if_name(`$1', `a formula', `_dc_claim_function(`$1', `the formula')
  _dc_add(`formula', `name', `$1', `line', _dc_first_line, `arity', `0',
    `first', m4_incr(_dc_count(`slot')))
  _dc_set(`formula named:$1', _dc_formula)
  _dc_if_list(`$2', `_dc_put(`formula', `listed', `1')_dc_map(`_dc_add_slot', _dc_items$2)',
    `_dc_add_slot(`$2')')
  _dc_put(`formula', `last', _dc_count(`slot'))
  _dc_if_list(`$3', `_dc_map_parameters(`_dc_add_variable', `$3')_dc_parse_formula(`$4')',
    `_dc_error(`"$3" is not a parameter list; write one such as (x, y)')')')')

m4_define(`_dc_add_slot',
`_dc_if_set(`has slot:'_dc_formula`:$1', `_dc_error(`the list of types has $1 twice; remove one')')
_dc_if_type_word(`$1', `_dc_set(`has slot:'_dc_formula`:$1')_dc_add(`slot', `type', `$1')')')

# _dc_if_type_word(TEXT, THEN): operations are found by pasting the name of a type.
m4_define(`_dc_if_type_word',
`_dc_if_match(`$1', `^[A-Za-z_]\w*$', `$2',
  `_dc_error(`"$1" cannot be the type of a formula; use a name of one word, such as uint64_t')')')

m4_define(`_dc_add_variable',
`_dc_if_match(`$1', `^\w+ +\w+$',
  `_dc_error(`the parameter "$1" has a type, but a formula has one for all; write just the name')',
  `_dc_if_name(`$1', `a parameter', `_dc_if_listed(`$1', `_dc_keywords',
    `_dc_error(`C or CUDA reserves the name $1; rename the parameter')')')')
_dc_if_variable(`$1', `_dc_error(`there is already a parameter $1; rename one')')
_dc_set(`variable:'_dc_formula`:$1')
_dc_put(`formula', `parameters',
  _dc_of(`formula', `parameters')_dc_if(_dc_of(`formula', `arity'), ``, '')`DC_TYPE $1 DC_UNUSED',
  `arity', m4_incr(_dc_of(`formula', `arity')))')

# _dc_if_variable(NAME, THEN, ELSE): is it a parameter of the current formula?
m4_define(`_dc_if_variable', `_dc_if_set(`variable:'_dc_formula`:$1', `$2', `$3')')

## The checks that need the whole manifest

m4_define(`_dc_finish_formula',
`_dc_blame(`formula')
_dc_each(`macro', `_dc_if_variable(_dc_of(`macro', `name'),
  `_dc_error(`the parameter '_dc_of(`macro', `name')` is also the macro of 'm4_dnl
_dc_of(`macro', `what')`; rename one')')')
_dc_each_in(`formula', `slot',
  `_dc_refuse_lower_case(_dc_of(`slot', `type'), _dc_of(`formula', `line'))
  _dc_note_type(_dc_of(`slot', `type'))')
_dc_for(`_dc_call', _dc_of(`formula', `first call'), _dc_of(`formula', `last call'),
  `_dc_if_set(`formula named:'_dc_of(`call', `name'), `_dc_check_call(_dc_of(`call', `name'),
    _dc_get(`formula named:'_dc_of(`call', `name')))')')')

# _dc_note_type(WORD): record that the current formula can have the type WORD, or if WORD is an axis
# macro, each type that WORD expands to. Each type enters the list kind once. A formula that has a
# list of types also gets an alias for each.
m4_define(`_dc_note_type',
`_dc_if_type_word(`$1', `_dc_if_set(`noted:'_dc_formula`:$1', `',
  `_dc_set(`noted:'_dc_formula`:$1')
  _dc_if_has(`formula', `listed',
    `_dc_claim(_dc_of(`formula', `name')`_$1', `the formula '_dc_of(`formula', `name'))
    _dc_add(`alias', `formula', _dc_of(`formula', `name'), `type', `$1')')
  _dc_if_varies(`$1',
    `_dc_each(`macro', `m4_ifelse(_dc_of(`macro', `name'), `$1', `_dc_note_types')')',
    `_dc_if_set(`kind named:$1', `',
      `_dc_set(`kind named:$1')_dc_add(`kind', `name', `$1')')')')')')
m4_define(`_dc_note_types',
`_dc_if_has(`macro', `axis', `_dc_each_expansion(`_dc_note_type(_dc_expansion)')',
  `_dc_note_type(_dc_of(`macro', `text'))')')

# _dc_check_call(NAME, FORMULA): the order of declaration rules out recursion.
m4_define(`_dc_check_call',
`_dc_if(`$2 == '_dc_formula, `_dc_error(`$1 calls itself, which would never end; rename it')',
  `_dc_if(`$2 > '_dc_formula, `_dc_error(`the formula $1 is declared below; move it above this')',
    `m4_ifelse(_dc_of(`call', `arity'), _dc_get(`formula:$2:arity'), `',
      `_dc_error(`the formula $1 takes '_dc_get(`formula:$2:arity')` arguments, and gets 'm4_dnl
_dc_of(`call', `arity')`; correct the call')')')')')
