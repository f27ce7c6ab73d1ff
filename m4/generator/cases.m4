# The statements that tell dc-check, dc-bench and dc-tune what to run. docs/harness.md is their
# manual. TUNE siblings run on the same data, so none of their C may depend on a TUNE.

## Cases

_dc_statement(`CASE(name, argument = value, ...)', `1', _dc_many, `_dc_add_case(`true', $@)')
_dc_statement(`CHECK_CASE(name, argument = value, ...)', `1', _dc_many,
`_dc_add_case(`false', $@)')

# _dc_add_case(TIMED, NAME, SETTING...)
m4_define(`_dc_add_case',
`_dc_if_name(`$2', `a case',
  `_dc_if_set(`case named:'_dc_lower(`$2'), `_dc_error(`there is already a case $2; rename one')')
  _dc_add(`case', `name', `$2', `timed', `$1', `first', m4_incr(_dc_count(`setting')))
  _dc_set(`case named:'_dc_lower(`$2'), _dc_case)
  m4_ifelse(`$#', `2', `', `_dc_map(`_dc_add_setting', m4_shift(m4_shift($@)))')
  _dc_put(`case', `last', _dc_count(`setting'))')')

m4_define(`_dc_add_setting',
`_dc_if_match(`$1', `^\w+\(\.\w+\|\[[0-9]+\]\)* *= *[^ =]',
  `m4_regexp(`$1', `^\(\w+\)\([^ =]*\) *= *\(.*\)',
    `_dc_add(`setting', `arg', `\1', `target', `\1\2', `value', `\3', `line', _dc_first_line)')
  _dc_map_words(`_dc_note_use', _dc_without_members(_dc_of(`setting', `value')))
  _dc_if_set(_dc_setting_key, `', `_dc_set(_dc_setting_key)_dc_refuse_early_use')
  _dc_add_case_text(_dc_of(`setting', `value'), `CASE')',
  `_dc_error(`"$1" sets nothing; write argument = value')')')

# _dc_setting_key: a key that exists once the current case has set the current setting's argument.
m4_define(`_dc_setting_key', ``set:'_dc_case`:'_dc_of(`setting', `arg')')

# _dc_refuse_early_use: report a case that uses an argument before it sets the argument. The
# argument would still be 0 there, which is surely a mistake.
m4_define(`_dc_refuse_early_use',
`_dc_if_set(`used:'_dc_case`:'_dc_of(`setting', `arg'),
  `_dc_error(`the case uses '_dc_of(`setting', `arg')` before it sets it; set it first')')')
m4_define(`_dc_note_use', `_dc_set(`used:'_dc_case`:$1')')

_dc_statement(`ONLY_IF(case, condition)', `2', `2',
`_dc_if_set(`case named:'_dc_lower(`$1'),
  `_dc_at_named(`case', _dc_lower(`$1'),
    `_dc_if_has(`case', `condition',
      `_dc_error(`the case $1 has an ONLY_IF already; join the conditions with &&')')
    _dc_put(`case', `condition', `$2', `condition line', _dc_first_line)')
  _dc_question_condition(`$2')_dc_add_case_text(`$2', `ONLY_IF')',
  `_dc_error(`$1 is not a case declared above; put ONLY_IF after its CASE')')')

_dc_statement(`CHECK_AGAINST(case, value)', `2', `2',
`_dc_if_set(`case named:'_dc_lower(`$1'),
  `_dc_at_named(`case', _dc_lower(`$1'),
    `_dc_if_has(`case', `trusted',
      `_dc_error(`the case $1 has a CHECK_AGAINST already; remove one')')
    _dc_put(`case', `trusted', m4_translit(``$2'', `A-Z ', `a-z'),
      `trusted line', _dc_first_line)')',
  `_dc_error(`$1 is not a case declared above; put CHECK_AGAINST after its CASE')')')

## Arrays

_dc_statement(`RANDOM(array, low, high)', `3', `3',
`_dc_at_named(`arg', `$1', `_dc_if_match(_dc_of(`arg', `access'), `IN\|OUT',
  `m4_ifelse(_dc_of(`arg', `access'), `DC_OUT',
    `_dc_error(`$1 is only written, so it gets no values; remove RANDOM, or make it INOUT')')
  _dc_describe_argument(`$1', `RANDOM', `range', `($2), ($3)')',
  `_dc_error(`$1 is not an array declared above; put RANDOM after its IN, OUT or INOUT')')')')

_dc_statement(`MADE_OF(argument, type)', `2', `2',
`_dc_if_set(`arg named:$1', `_dc_at_named(`arg', `$1',
    `_dc_describe_argument(`$1', `MADE_OF', `number', `$2')')',
  `_dc_error(`$1 is not an argument declared above; put MADE_OF after its declaration')')')

# _dc_describe_argument(NAME, STATEMENT, FIELD, TEXT): set a field of the current argument, once.
m4_define(`_dc_describe_argument',
`_dc_if_has(`arg', `$3', `_dc_error(`$1 has a $2 already; remove one')')
_dc_put(`arg', `$3', `$4', `$3 line', _dc_first_line)_dc_add_case_text(`$4', `$2')')

_dc_statement(`UNORDERED(array, ...)', `1', _dc_many, `_dc_map(`_dc_make_unordered', $@)')

m4_define(`_dc_make_unordered',
`_dc_at_named(`arg', `$1', `_dc_if_match(_dc_of(`arg', `access'), `OUT',
  `_dc_put(`arg', `unordered', `1')',
  `_dc_error(`$1 is not an output declared above; put UNORDERED after its OUT or INOUT')')')')

_dc_statement(`RACY(array, ...)', `1', _dc_many, `_dc_map(`_dc_make_racy', $@)')

# _dc_make_racy(NAME): an array of the manifest, or a variable that the kernel's source declares.
m4_define(`_dc_make_racy',
`_dc_if_name(`$1', `an array', `_dc_if_set(`arg named:$1',
  `_dc_at_named(`arg', `$1', `_dc_if_match(_dc_of(`arg', `access'), `OUT\|SCRATCH', `',
    `_dc_error(`$1 is never written, so it cannot race; name an OUT, INOUT or SCRATCH')')')',
  `m4_syscmd(`grep -Eqs "(__shared__|__device__|DC_DYNAMIC_SHARED).*\<$1\>" "'m4_dnl
_dc_from_folder(_dc_get(`source'))`"')
  m4_ifelse(m4_sysval, `0', `', `_dc_error(`$1 is not an array declared above, nor a 'm4_dnl
`__shared__ or __device__ variable of '_dc_get(`source')`; put RACY after its declaration')')')
  _dc_set(`racy', _dc_get(`racy')`"$1", ')')')

_dc_statement(`HOOKS(source)', `1', `1',
`_dc_once(`hooks', `HOOKS', `_dc_if_file(`$1', `_dc_set(`hooks', `$1')')')')

## Measures

_dc_statement(`TOLERANCE(error), or TOLERANCE(error, l2)', `1', `2',
`_dc_set_measure(`tolerance', `$1')m4_ifelse(`$#', `1', `', _dc_lower(`$2'), `l2', `_dc_set(`l2')',
  `_dc_error(`$2 is not a norm; write l2, or leave it out to bound each number')')')

_dc_statement(`WORK(count, unit)', `2', `2',
`_dc_set_measure(`work', `$1')_dc_if_match(`$2', `^[A-Za-z]\w*$', `_dc_set(`unit', `$2')',
  `_dc_error(`$2 is not a unit; write one word, such as flop')')')

_dc_statement(`BYTES(count)', `1', `1', `_dc_set_measure(`bytes', `$1')')

_dc_statement(`SIZE(count, ...), with up to 8 counts', `1', `8',
`_dc_set_measure(`size', `$1'm4_ifelse(`$#', `1', `', `_dc_map(`_dc_next_count', m4_shift($@))'))
_dc_set(`sizes', _dc_map(`_dc_as_real', $@))')
m4_define(`_dc_next_count', ``, $1'')
m4_define(`_dc_as_real', ``(double)($1), '')

# _dc_set_measure(KEY, TEXT): KEY is the name of the statement, in lower case.
m4_define(`_dc_set_measure',
`_dc_once(`$1', _dc_upper(`$1'), `_dc_set(`$1', `$2')_dc_set(`$1 line', _dc_first_line)
  _dc_add_case_text(`$2', _dc_upper(`$1'))')')

_dc_statement(`BASELINE_FOR(family)', `1', `1',
`_dc_once(`rival', `BASELINE_FOR', `_dc_if_name(`$1', `a family', `_dc_set(`rival', `$1')')')')

## The checks that need every statement

# _dc_add_case_text(TEXT, STATEMENT): C to be checked once all the axes are known.
m4_define(`_dc_add_case_text', `_dc_add(`text', `text', `$1', `of', `$2', `line', _dc_first_line)')

m4_define(`_dc_check_cases',
`_dc_each(`setting', `_dc_blame(`setting')
  _dc_check_setting(_dc_of(`setting', `arg'))')
_dc_each(`case', `_dc_if_has(`case', `trusted', `_dc_check_trusted(_dc_of(`case', `trusted'))')')
_dc_each(`text', `_dc_blame(`text')
  _dc_check_case_text(_dc_tuned_macro_in(_dc_of(`text', `text')))')')

# _dc_check_trusted(WORD): the value in a CHECK_AGAINST must be one that the table always has.
m4_define(`_dc_check_trusted',
`_dc_at(`axis', _dc_get(`value:'_dc_get(`word:$1')`:axis'),
  `m4_ifelse(_dc_of(`axis', `kind')_dc_of(`axis', `searched'), `DC_TUNE', `',
    `_dc_blame_line(_dc_of(`case', `trusted line'))
    _dc_error(`$1 is not a value of a TUNE; the sibling to trust must always be built, so 'm4_dnl
`give it a value of a TUNE, and not of a SEARCH')')')')

# _dc_check_setting(ARGUMENT): of the arrays, a case may only set an optional one, to NULL.
m4_define(`_dc_check_setting',
`_dc_if_set(`arg named:$1',
  `_dc_at_named(`arg', `$1', `_dc_if_array(`m4_ifelse(
    _dc_of(`arg', `optional'):_dc_of(`setting', `target'):_dc_of(`setting', `value'),
    `1:$1:NULL', `',
    `_dc_error(`CASE sets the array $1; give it values with RANDOM or HOOKS, or if it is 'm4_dnl
`OPTIONAL, write $1 = NULL')')')')',
  `_dc_error(`CASE sets $1, which is not an argument; check the name')')')

# _dc_check_case_text(TUNED-MACRO): check the current text. TUNED-MACRO is a macro in that text
# which depends on a TUNE, or is empty if there is none.
m4_define(`_dc_check_case_text',
`m4_ifelse(`$1', `', `_dc_refuse_lower_case(_dc_of(`text', `text'), _dc_of(`text', `line'))',
  `_dc_error(_dc_of(`text', `of')` uses $1, which depends on a TUNE, and siblings must 'm4_dnl
`get the same problem; keep to the arguments and the other axes')')')
