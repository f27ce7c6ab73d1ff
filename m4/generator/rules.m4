# The statements that apply to the variants for which a condition holds.

_dc_statement(`REQUIRE(condition)', `1', `1',
`_dc_add(`requirement', `condition', `$1', `line', _dc_first_line)')

_dc_statement(`SOURCE(file, condition)', `2', `2',
`_dc_if_file(`$1', `_dc_add_rule(`source', $@)')')

_dc_statement(`HOST_FUNCTION(file, back end, condition)', `3', `3',
`_dc_if_file(`$1', `_dc_if_match(`$2', `^\(cuda\|cpu\|any\)$',
  `_dc_add_rule(`source', `$1', `$3')_dc_put(`rule', `hosted', `$2')',
  `_dc_error(`$2 is not a back end; write cuda, cpu or any, for where the arrays must be')')')')

_dc_statement(`MIN_ARCH(architecture, condition), or no condition', `1', `2',
`_dc_if_match(`$1', `^\(sm_\)?\([1-9]\|1[0-9]\)[0-9]$',
  `_dc_add_rule(`arch', m4_patsubst(`$1', `sm_'), `$2')',
  `_dc_error(`"$1" is not an architecture; write a number such as 80')')')

_dc_statement(`NVCC_FLAGS(flags, condition), or no condition', `1', `2',
`_dc_add_flags(`nvcc', $@)')

_dc_statement(`CPU_FLAGS(flags, condition), or no condition', `1', `2',
`_dc_add_flags(`cpu', $@)')

# _dc_add_rule(KIND, SETTING, CONDITION): _dc_apply_KIND(SETTING) will give it to each variant.
m4_define(`_dc_add_rule',
`_dc_add(`rule', `kind', `$1', `setting', `$2', `condition', `$3', `line', _dc_first_line)')

# Flags pass through make and the shell, so they are limited to characters that need no quoting in
# either. Between double quotes, the bytes 3 and 6 stand for a comma and a slash; see lines.awk.
m4_define(`_dc_plain_flags', m4_format(``^\(-[%s]*\|"-[%s%c%c]*"\)$'',
  `-A-Za-z0-9_=.+/:@ ', `-A-Za-z0-9_=.+/:@ ', `3', `6'))
m4_define(`_dc_add_flags',
`_dc_if_match(`$2', m4_defn(`_dc_plain_flags'),
  `_dc_add_rule(`$1', m4_translit(``$2'', `"'), `$3')',
  `_dc_error(`cannot pass $2 to a compiler; start with -, keep to letters, digits, 'm4_dnl
`blanks and _ = . + / : @ -, and put flags that have a comma in double quotes')')')

# _dc_compile_rules: give each requirement and rule its code.
m4_define(`_dc_compile_rules',
`_dc_each(`requirement', `_dc_compile_record(`requirement')')
_dc_each(`rule', `_dc_compile_record(`rule')')')

# _dc_compile_record(LIST): the code first notes its line, for errors in its arithmetic.
m4_define(`_dc_compile_record',
`_dc_blame(`$1')_dc_question_condition(_dc_of(`$1', `condition'))
_dc_put(`$1', `code', `m4_define(`_dc_condition_line', '_dc_of(`$1', `line')`)'m4_dnl
_dc_compile_condition(_dc_of(`$1', `condition')))')

# _dc_rule_applies: 0 unless the condition of the current rule holds for the current combination.
m4_define(`_dc_rule_applies', `_dc_expand(_dc_of(`rule', `code'))')

# _dc_apply_rules: give the current variant the fields source, hosted, arch, nvcc and cpu.
m4_define(`_dc_apply_rules',
`_dc_each(`rule', `m4_ifelse(_dc_rule_applies, `0', `',
  `_dc_put(`rule', `used', `1')
  m4_indir(`_dc_apply_'_dc_of(`rule', `kind'), _dc_of(`rule', `setting'))')')')

m4_define(`_dc_refuse_idle_rules',
`_dc_each(`rule', `_dc_if_has(`rule', `used', `', `_dc_blame(`rule')
  _dc_error(`no variant meets '_dc_of(`rule', `condition')m4_dnl
`; correct it, or remove the statement')')')')

m4_define(`_dc_apply_source',
`m4_ifelse(_dc_of(`variant', `source'), `',
  `_dc_put(`variant', `source', `$1', `hosted', _dc_of(`rule', `hosted'))',
  `_dc_blame(`rule')
  _dc_error(_dc_of(`variant', `name')` would have both '_dc_of(`variant', `source')m4_dnl
` and $1 as its source; narrow one condition')_dc_stop_if_failed')')
m4_define(`_dc_apply_arch',
`_dc_if(`$1 > '_dc_min_arch, `_dc_put(`variant', `arch', `$1')')')
m4_define(`_dc_apply_nvcc', `_dc_put(`variant', `nvcc', _dc_of(`variant', `nvcc')` $1')')
m4_define(`_dc_apply_cpu', `_dc_put(`variant', `cpu', _dc_of(`variant', `cpu')` $1')')

# _dc_min_arch: of the current variant; 0 if it has none.
m4_define(`_dc_min_arch', `m4_eval(_dc_of(`variant', `arch')` + 0')')
