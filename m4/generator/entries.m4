# The statements that take a source as it is: ENTRY, which names a __global__ function of the source
# as a pass's kernel, and DEFINE, which gives the source a macro in its own spelling.

# m4 splits the arguments of a template at their commas, so they are joined again.
_dc_statement(`ENTRY(function)', `1', _dc_many,
`_dc_if_match(`$*', `^[A-Za-z_:][A-Za-z0-9_:]* *\(<.*>\)?$',
  `_dc_set_geometry(`entry', `ENTRY', `$*')_dc_set(`has entries')',
  `_dc_error(`ENTRY takes the name of one function, and any template arguments, as in 'm4_dnl
`ENTRY(scale<REAL, 4>); list its parameters with ARG, IN, OUT and INOUT')')')

_dc_statement(`DEFINE(macro, text, condition), or no condition', `2', `3',
`_dc_if_name(m4_patsubst(``$1'', `^_+\(.\)', `\1'), `a macro',
  `_dc_if_listed(`$1', `_dc_keywords', `_dc_error(`C or CUDA reserves $1; define another macro')')
  _dc_add(`define', `name', `$1', `text', _dc_as_operand(`$2'), `line', _dc_first_line,
    `condition', `$3')
  _dc_add_rule(`defines', _dc_define, `$3')_dc_put(`rule', `hosted', `$1')_dc_hide(`$1')')')

# _dc_hide(MACRO): the source does not see what MACRO means in the rest of the translation unit.
m4_define(`_dc_hide',
`_dc_if_set(`hidden named:$1', `', `_dc_add(`hidden', `name', `$1')_dc_set(`hidden named:$1')')')

m4_define(`_dc_check_entries',
`_dc_each(`define', `_dc_refuse_lower_case(_dc_of(`define', `text'), _dc_of(`define', `line'))')
_dc_if_set(`has entries', `_dc_each(`pass', `_dc_check_entry')
  _dc_if_set(`batched', `_dc_blame_line(_dc_get(`pass:1:entry line'))
    _dc_error(`BATCH includes the source several times, and ENTRY takes it as it is; remove BATCH')')')')

# A template may well have a parameter with the name of the axis macro that is passed for it.
m4_define(`_dc_check_entry',
`_dc_if_has(`pass', `entry',
  `m4_define(`_dc_first_line', _dc_of(`pass', `entry line'))
  m4_define(`_dc_template_arguments', m4_regexp(_dc_of(`pass', `entry'), `<.*', ``\&''))
  _dc_refuse_lower_case(m4_defn(`_dc_template_arguments'), _dc_first_line)
  _dc_each_named_in(m4_defn(`_dc_template_arguments'), `macro', `_dc_hide(_dc_of(`macro', `name'))')
  _dc_if_match(_dc_reach(_dc_of(`pass', `entry')), `<\|::', `_dc_add_rule(`gpu', `1')')',
  `_dc_blame(`pass')_dc_error(`one pass has an ENTRY, so all need one; add it after this line')')')
