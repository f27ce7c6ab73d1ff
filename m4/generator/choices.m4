# The statement CHOICE, and what chains have in common with it. docs/choices.md is the manual.
# Each choice or chain is a record of the list proxy.

m4_define(`_dc_most_options', `65536')

# _dc_claim_host_macro(NAME, WHAT): programs get NAME with the family's prefix, and kernels without.
m4_define(`_dc_claim_host_macro', `_dc_claim($@)_dc_claim(_dc_get(`NAME')`_$1', `$2')')

# _dc_add_proxy(NAME, WHAT): start a record, and claim the C names that choices and chains both get.
m4_define(`_dc_add_proxy',
`_dc_claim_function($@)
_dc_add(`proxy', `name', `$1', `NAME', _dc_upper(`$1'), `line', _dc_first_line, `longest', `0')
_dc_claim_host_macro(_dc_upper(`$1')`_COUNT', `$2 $1')
_dc_claim(_dc_get(`NAME')`_'_dc_upper(`$1')`_NAME_SIZE', `$2 $1')
_dc_claim(_dc_get(`name')`_$1_name', `$2 $1')
_dc_claim(_dc_get(`name')`_$1_find', `$2 $1')')

m4_define(`_dc_finish_proxy',
`_dc_blame(`proxy')
_dc_refuse_lower_case(_dc_of(`proxy', `result'), _dc_of(`proxy', `line'))
_dc_if_chain(`_dc_plan_sweep')')

## CHOICE

_dc_statement(`CHOICE(name, result type, (parameters), function, ...)', `4', _dc_many,
`_dc_if_name(`$1', `a choice', `_dc_add_proxy(`$1', `the choice')
  _dc_claim_host_macro(_dc_upper(`$1')`_CHOICES', `the choice $1')
  _dc_set(`choice named:$1', _dc_proxy)
  _dc_put(`proxy', `result', m4_patsubst(``$2'', `\<const \([^*]*\)$', `\1'),
    `arity', `0', `count', m4_eval(`$# - 3'),
    `first', m4_incr(_dc_count(`option')))
  _dc_if_list(`$3', `_dc_map_parameters(`_dc_add_parameter', `$3')',
    `_dc_error(`"$3" is not a parameter list; write one such as (float x, int n), or (void)')')
  _dc_if(`$# - 3 > '_dc_most_options,
    `_dc_error(`$1 has over '_dc_most_options` functions; split it, and chain or nest the parts')',
    `_dc_map(`_dc_add_option', m4_shift(m4_shift(m4_shift($@))))')
  _dc_put(`proxy', `last', _dc_count(`option'))')')

# _dc_add_parameter(DECLARATION): append it to the current choice.
m4_define(`_dc_add_parameter', `_dc_add_named_parameter(`$1', _dc_declared_name(`$1'))')
m4_define(`_dc_add_named_parameter',
`m4_ifelse(`$2', `', `_dc_error(`the parameter "$1" needs a type and a name, as in float x')',
  `_dc_if_name(`$2', `a parameter')')
_dc_if(_dc_of(`proxy', `arity'),
  `_dc_put(`proxy', `extras', _dc_of(`proxy', `extras')`, $2', `extra types',
    _dc_of(`proxy', `extra types')`;'_dc_bare_type(`$1', `$2'))',
  `_dc_put(`proxy', `input', `$2')')
_dc_put(`proxy', `parameters', _dc_of(`proxy', `parameters')`, $1',
  `arity', m4_incr(_dc_of(`proxy', `arity')))')

# _dc_bare_type(DECLARATION, NAME): what is left without the name, qualifiers and blanks.
m4_define(`_dc_bare_type', `m4_patsubst(``$1'', `\<\($2\|const\|restrict\|__restrict__\)\>\| ')')

# _dc_declared_name(DECLARATION): the name in float x, float x[3] or float (*x)(int); or nothing.
m4_define(`_dc_declared_name',
`_dc_name_after_type(m4_patsubst(m4_translit(``$1'', `(),', `<>;'),
  `\<\(const\|volatile\|restrict\|__restrict__\|struct\|union\|enum\)\>'))')
m4_define(`_dc_name_after_type',
`_dc_unless_keyword(_dc_if_match(`$1', `^[^<[]*< *\*',
  `m4_regexp(`$1', `^[^<[]*< *\*[ *]*\(\w*\)', ``\1'')',
  `m4_regexp(`$1', `^[^[]*\w[ *]+\(\w+\) *\(\[.*\)?$', ``\1'')'))')
m4_define(`_dc_unless_keyword', `_dc_if_listed(`$1', `_dc_keywords', `', ``$1'')')

m4_define(`_dc_add_option',
`_dc_if_match(`$1', `^[A-Za-z_]\w*$',
  `_dc_if_set(`has option:'_dc_proxy`:$1',
    `_dc_error(`$1 is in the choice twice, so its name would have two numbers; remove one')')
  m4_ifelse(`$1', _dc_of(`proxy', `name'), `_dc_error(`$1 would call itself; rename the choice')')
  _dc_set(`has option:'_dc_proxy`:$1')_dc_add(`option', `name', `$1')
  _dc_put(`proxy', `longest', _dc_at_least(m4_len(`$1'), _dc_of(`proxy', `longest')))',
  `_dc_error(`"$1" is not the name of a function; list names, with commas between, and give 'm4_dnl
`anything else a name with FORMULA or a macro')')')
