# Writes the proxies of choices, and what chains have in common with them, for emit_functions.m4.
# Unless a macro says otherwise, $1 is the name of the current proxy.

# _dc_emit_counts(UPPER-CASE-NAME): the macros of the current proxy.
m4_define(`_dc_emit_counts',
`#define $1_COUNT _dc_count_literal
_dc_if_chain(`#define $1_SWEEP_THREADS _dc_sweep_threads
', `_dc_from_line_of(`proxy')
#define $1_CHOICES`'_dc_list_of_options
_dc_from_line_of(`proxy')
#define DC_CASES_OF_`'_dc_of(`proxy', `name')`'(dc_call)_dc_each_in(`proxy', `option',
  ` m4_ifelse(_dc_option, _dc_of(`proxy', `last'), `default',
    `case _dc_digit'): dc_call(_dc_digit, _dc_of(`option', `name'))')
')')

m4_define(`_dc_list_of_options',
`(dc_each)_dc_each_in(`proxy', `option', ` dc_each(_dc_digit, _dc_of(`option', `name'))')')

# _dc_digit: the number of the current option in its choice, from 0.
m4_define(`_dc_digit', `m4_eval(_dc_option - _dc_of(`proxy', `first'))')

# A count is signed where it can be, as the sizes that it is compared with are.
m4_define(`_dc_count_literal',
`_dc_of(`proxy', `count')_dc_if(m4_len(_dc_of(`proxy', `count'))` > 18', `U')')
m4_define(`_dc_sweep_threads', `((_dc_of(`proxy', `prefixes') - 1) / DC_SWEEP_WIDTH + 1)')

m4_define(`_dc_proxy_heading',
`_dc_from_line_of(`proxy')
DC_INLINE _dc_of(`proxy', `result') DC_OWN(dc_proxy_`'_dc_of(`proxy', `name')__)(m4_dnl
_dc_if_chain(`uint64_t dc_nonce', `int64_t dc_selector')`'_dc_of(`proxy', `parameters'))')

m4_define(`_dc_declare_proxy',
`_dc_proxy_heading;
_dc_name_function(`$1', `DC_OWN(dc_proxy_$1__)')_dc_if_chain(`_dc_declare_sweep(`$1')')')

# Chains call dc_pick_NAME, which has no test of the range: nvcc would keep a default case that
# cannot be reached, at a cost of 5%. A 16-bit digit makes it compare and branch, which for a dozen
# cases is 9% faster than its jump tables.
m4_define(`_dc_define_choice',
`#undef DC_CALL
_dc_from_line_of(`proxy')
#define DC_CALL(dc_number, dc_function) m4_dnl
_dc_if_void(`dc_function(_dc_arguments_of_proxy); return;',
  `return dc_function(_dc_arguments_of_proxy);')
_dc_from_line_of(`proxy')
DC_INLINE _dc_of(`proxy', `result') DC_OWN(dc_pick_$1__)(uint32_t dc_digit`'m4_dnl
_dc_of(`proxy', `parameters')) m4_dnl
{ switch (_dc_if(_dc_of(`proxy', `count')` <= 16', `(uint16_t)')dc_digit) m4_dnl
{ DC_CASES_OF_$1(DC_CALL) } }
_dc_proxy_heading {
    if ((uint64_t)dc_selector >= _dc_of(`proxy', `count')) m4_dnl
{ _dc_if_void(`return', `DC_RETURN_ZERO(_dc_of(`proxy', `result'))'); }
    _dc_if_void(`', `return ')DC_OWN(dc_pick_$1__)((uint32_t)dc_selector`'m4_dnl
_dc_if(_dc_of(`proxy', `arity'), `, _dc_arguments_of_proxy'));
}
_dc_if_has(`proxy', `swept', `_dc_define_wrappers(`$1')')')

# _dc_define_wrappers(CHOICE): a sweep calls its functions through these, which convert the
# arguments as the proxy would.
m4_define(`_dc_define_wrappers',
`#undef DC_WRAP
_dc_from_line_of(`proxy')
#define DC_WRAP(dc_number, dc_function) DC_INLINE _dc_of(`proxy', `result') m4_dnl
DC_OWN(dc_call_$1_##dc_number##__)(m4_dnl
m4_regexp(_dc_of(`proxy', `parameters'), `^, \(.*\)', ``\1'')) m4_dnl
{ DC_CALL(dc_number, dc_function) }
_dc_from_line_of(`proxy')
_dc_of(`proxy', `NAME')_CHOICES(DC_WRAP)
')
m4_define(`_dc_if_void', `m4_ifelse(_dc_of(`proxy', `result'), `void', `$1', `$2')')
m4_define(`_dc_arguments_of_proxy', `_dc_of(`proxy', `input')_dc_of(`proxy', `extras')')
