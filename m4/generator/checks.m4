# The checks that need every statement of a manifest.

m4_define(`_dc_finish_family',
`_dc_discard(_dc_each_parameter())
m4_ifelse(_dc_parameter, `-1',
  `_dc_error(`the kernel has no parameters; add ARG, IN, OUT or INOUT')')
_dc_each(`pass', `_dc_check_pass')
_dc_each(`macro', `_dc_if_calls(_dc_macro_texts, `_dc_put(`macro', `calls', `1')')')
_dc_spread(`calls')_dc_spread(`tuned')
_dc_each(`macro', `_dc_measure_macro')
_dc_each(`arg', `_dc_blame(`arg')_dc_check_argument')
_dc_if_set(`has strides', `_dc_check_strides')
_dc_each(`precondition',
  `_dc_blame(`precondition')_dc_question_condition(_dc_of(`precondition', `condition'))
  _dc_refuse_launch_word(_dc_of(`precondition', `condition'), `a PRECONDITION')
  _dc_refuse_lower_case(_dc_of(`precondition', `condition'), _dc_of(`precondition', `line'))')
_dc_each(`derived',
  `_dc_refuse_lower_case(_dc_of(`derived', `type')` '_dc_of(`derived', `text'),
    _dc_of(`derived', `line'))
  _dc_blame(`derived')_dc_refuse_tuning(`derived', `type')')
_dc_each(`tensor', `_dc_refuse_lower_case(_dc_tensor_text, _dc_of(`tensor', `line'))')
_dc_if_set(`size', `_dc_blame_line(_dc_get(`size line'))_dc_refuse_launch_word(_dc_get(`size'), `SIZE')')
_dc_each(`constant', `_dc_blame(`constant')_dc_check_constant')
_dc_each(`proxy', `_dc_finish_proxy')
_dc_each(`formula', `_dc_finish_formula')
_dc_check_entries
_dc_check_cases
_dc_question_rules')

m4_define(`_dc_check_pass',
`_dc_blame(`pass')
m4_define(`_dc_kernel',
  m4_ifelse(_dc_pass, `1', ``the family'', ``the pass '_dc_of(`pass', `name')'))
_dc_if_has(`pass', `block', `',
  `_dc_error(m4_defn(`_dc_kernel')` has no block size; add BLOCK(threads)')')
_dc_if_has(`pass', `grid', `',
  `_dc_error(m4_defn(`_dc_kernel')` has no grid; add COVER(count) or GRID(blocks)')')
_dc_map(`_dc_check_geometry', `block', `grid', `shared', `cluster')')
m4_define(`_dc_check_geometry',
`_dc_refuse_lower_case(_dc_of(`pass', `$1'), _dc_of(`pass', `$1 line'))
m4_ifelse(`$1', `grid', `', `_dc_if_match(_dc_of(`pass', `$1'), `\<DC_\(OCCUPANCY\|RESIDENT_BLOCKS\)\>',
  `_dc_blame_line(_dc_of(`pass', `$1 line'))
  _dc_error(`the occupancy depends on this statement; use it only in GRID or COVER')')')')

m4_define(`_dc_check_argument',
`_dc_if_array(`', `_dc_if_varies(_dc_of(`arg', `type'), `_dc_if_match(_dc_of(`arg', `type'), `\*',
  `_dc_error(_dc_of(`arg', `name')` points to a type that varies; declare it 'm4_dnl
`with IN, OUT or INOUT')')')')
_dc_if_has(`arg', `alignment',
  `_dc_refuse_lower_case(_dc_of(`arg', `alignment'), _dc_of(`arg', `alignment line'))')
_dc_if_scratch(`', `_dc_refuse_tuning(`arg', `type')_dc_refuse_tuning(`arg', `length')
  _dc_refuse_launch_word(_dc_of(`arg', `length'), `the length of '_dc_of(`arg', `name'))')
_dc_refuse_lower_case(_dc_of(`arg', `type')` '_dc_of(`arg', `length'), _dc_of(`arg', `line'))')

m4_define(`_dc_check_strides',
`_dc_each(`arg', `_dc_if_has(`arg', `strides', `_dc_blame_line(_dc_of(`arg', `strides line'))
  _dc_refuse_tuning(`arg', `strides', `layout')_dc_refuse_launch_word(_dc_of(`arg', `strides'), `STRIDES')
  _dc_refuse_lower_case(_dc_of(`arg', `strides'), _dc_of(`arg', `strides line'))
  _dc_each_stride(`_dc_at_stride(`_dc_put(`arg', `is stride', `1')')')')')
_dc_each(`dimension', `_dc_each_named_in(_dc_without_members(_dc_of(`dimension', `text')), `arg',
  `_dc_put(`arg', `is stride', `')')')')

# _dc_at_stride(BODY): if the current dimension's stride is an argument, expand BODY for that.
m4_define(`_dc_at_stride', `_dc_if_set(`arg named:'_dc_of(`dimension', `stride'),
  `_dc_at_named(`arg', _dc_of(`dimension', `stride'), `$1')')')

# _dc_refuse_tuning(LIST, FIELD, NOUN): siblings must take the same arguments, or tuning could not
# swap them. They also share one reference, which gets each DERIVED too. NOUN is FIELD by default.
m4_define(`_dc_refuse_tuning',
`m4_ifelse(_dc_tuned_macro_in(_dc_of(`$1', `$2')), `', `',
  `_dc_error(`the 'm4_ifelse(`$3', `', ``$2'', ``$3'')` of '_dc_of(`$1', `name')` uses 'm4_dnl
_dc_tuned_macro_in(_dc_of(`$1', `$2'))m4_dnl
`, which depends on a TUNE; only SCRATCH may, so use that, or make the TUNE an AXIS')')')

m4_define(`_dc_check_constant',
`_dc_question_condition(_dc_of(`constant', `text'))
_dc_refuse_launch_word(_dc_of(`constant', `text'), `a CONSTANT')
_dc_refuse_lower_case(_dc_of(`constant', `text'), _dc_of(`constant', `line'))
_dc_if_mentions(_dc_of(`constant', `text'), `arg',
  `_dc_error(`the constant '_dc_of(`constant', `name')` uses an argument; keep to the 'm4_dnl
`axes, or write a function in a HEADER')')')

# _dc_refuse_lower_case(TEXT, LINE): report an axis or constant that C TEXT names in lower case.
# Such a name is allowed if an argument has it, or if there is a HEADER, which might declare it.
m4_define(`_dc_refuse_lower_case',
`_dc_if(_dc_count(`header'), `', `_dc_each_named_in(_dc_upper(`$1'), `macro',
  `_dc_if_set(`arg named:'_dc_of(`macro', `written'), `',
    `m4_ifelse(_dc_of(`macro', `written'), _dc_of(`macro', `name'), `',
      _dc_if_listed(_dc_of(`macro', `written'), `_dc_keywords', `x'), `x', `',
      `_dc_if_uses(`$1', _dc_of(`macro', `written'),
        `_dc_blame_line(`$2')
        _dc_error(`in C, '_dc_of(`macro', `what')` is the macro '_dc_of(`macro', `name')m4_dnl
`; write that')')')')')')')
