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

_dc_statement(`ONLY_ARCH(architecture, condition), or no condition', `1', `2',
`_dc_if_match(`$1', `^\(sm_\)?\([1-9][0-9]\|90a\|1[0-9][0-9][af]?\)$',
  `_dc_add_rule(`only', m4_patsubst(`$1', `sm_'), `$2')',
  `_dc_error(`"$1" is not an architecture; write one such as 90a')')')

_dc_statement(`GPU_ONLY(condition), or no condition', `0', `1', `_dc_add_rule(`gpu', `1', `$1')')

_dc_statement(`PEER(condition)', `1', `1', `_dc_add_rule(`peer', `1', `$1')')

_dc_statement(`NVCC_FLAGS(flags, condition), or no condition', `1', `2',
`_dc_add_flags(`nvcc', $@)')

_dc_statement(`CPU_FLAGS(flags, condition), or no condition', `1', `2',
`_dc_add_flags(`cpu', $@)')

# _dc_add_rule(KIND, SETTING, CONDITION): variants.awk will give SETTING to each variant that meets
# CONDITION.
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

# _dc_question_rules: warn of conditions that C would not read as they were probably meant.
m4_define(`_dc_question_rules',
`_dc_each(`requirement', `_dc_question_record(`requirement')')
_dc_each(`rule', `_dc_question_record(`rule')')')
m4_define(`_dc_question_record', `_dc_blame(`$1')_dc_question_condition(_dc_of(`$1', `condition'))')
