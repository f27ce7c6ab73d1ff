# Enumerates a family's variants. Each combination of values has a cell: a mixed-radix number with
# one digit per axis, the last axis least significant. host/runtime/core/lookup.c computes cells in
# the same way. The combinations that meet every REQUIRE are the variants, and their ids count from
# 1 in order of cell.

m4_define(`_dc_too_many_variants',
`_dc_error(`the family has over '_dc_max_variants` variants; drop values, or raise 'm4_dnl
`DC_MAX_VARIANTS')')

# _dc_enumerate: fill the list variant, and give each axis its stride.
m4_define(`_dc_enumerate',
`m4_define(`_dc_total', `1')
_dc_each(`axis',
  `_dc_if(_dc_of(`axis', `size')` > '_dc_max_variants` / '_dc_total,
    `_dc_too_many_variants _dc_stop_if_failed')
  m4_define(`_dc_total', m4_eval(_dc_total * _dc_of(`axis', `size')))
  _dc_put(`axis', `through', _dc_total)')
_dc_each(`axis', `_dc_put(`axis', `stride', m4_eval(_dc_total / _dc_of(`axis', `through')))')
_dc_set(`cells', _dc_total)
_dc_prepare_walk
m4_define(`_dc_variant', `0')m4_define(`_dc_cell', `-1')
_dc_if(_dc_count(`axis'), `_dc_walk1()', `_dc_visit(`default')')
_dc_set(`variant:count', _dc_variant)
_dc_if(_dc_variant, `_dc_refuse_idle_rules', `_dc_explain_no_variants')')

# _dc_prepare_walk: what runs for each combination must be quick, so its loops are written out.
# _dc_walkN(NAME) visits every combination that starts with NAME and goes on at axis N.
# _dc_unmetN gives minus the number of the first requirement from N on that fails, or nothing.
m4_define(`_dc_prepare_walk',
`_dc_each(`axis', `m4_define(`_dc_walk'_dc_axis, _dc_each_value(
  `_dc_step_code(_dc_axis, _dc_value,
    m4_ifelse(_dc_axis, `1', `', ``$'`1+'')_dc_of(`value', `name'), _dc_count(`axis'))'))')
_dc_each(`requirement', `m4_define(`_dc_unmet'_dc_requirement,
  _dc_test_code(_dc_of(`requirement', `code'), _dc_requirement, m4_incr(_dc_requirement)))')
m4_define(`_dc_unmet'm4_incr(_dc_count(`requirement')))
m4_define(`_dc_after_variant', _dc_if(_dc_count(`rule'), ``_dc_apply_rules()''))')

# _dc_step_code(AXIS, VALUE, NAME, AXIS-COUNT): code that chooses VALUE and goes on from there.
m4_define(`_dc_step_code',
``m4_define(`_dc_chosen$1', `$2')'m4_ifelse(`$1', `$4', ``_dc_visit(`$3')'',
  ``_dc_walk'm4_incr(`$1')`(`$3')'')')

# _dc_test_code(CODE, REQUIREMENT, NEXT): the body of a _dc_unmetN.
m4_define(`_dc_test_code', ``m4_ifelse($1, 0, -$2, `_dc_unmet$3')'')

# _dc_visit(NAME): take the next cell, whose values are _dc_chosen1, _dc_chosen2...
m4_define(`_dc_visit',
`m4_define(`_dc_cell', m4_incr(_dc_cell))_dc_settle(`$1', _dc_cell, _dc_unmet1)')

# _dc_settle(NAME, CELL, UNMET): fill CELL with a variant, or with UNMET if that is not empty.
m4_define(`_dc_settle',
`m4_ifelse(`$3', `', `_dc_add_variant(`$1', `$2', m4_incr(_dc_variant))',
  `_dc_exclude(`$2', `$3')')')
m4_define(`_dc_exclude', _dc_set_code(`cell:$1', `$2'))

# _dc_add_variant(NAME, CELL, ID)
m4_define(`_dc_add_variant',
`m4_define(`_dc_variant', `$3')'_dc_set_code(`cell:$2', `$3')m4_dnl
_dc_set_code(`variant:$3:name', `$1')_dc_set_code(`variant:$3:cell', `$2')m4_dnl
`_dc_claim(_dc_constant_of(`$1'), `the variant $1')_dc_after_variant()')

# _dc_constant_of(NAME): the C name of a variant's id.
m4_define(`_dc_constant_of', `_dc_get(`NAME')`_ID_'m4_translit(``$1'', `a-z+', `A-Z_')')

# _dc_explain_no_variants: blame the requirement that took the last combination.
m4_define(`_dc_explain_no_variants',
`m4_define(`_dc_requirement', `0')
_dc_for(`_dc_cell', `0', m4_decr(_dc_total),
  `_dc_if(`0 - '_dc_get(`cell:'_dc_cell)` > '_dc_requirement,
    `m4_define(`_dc_requirement', m4_eval(`0 - '_dc_get(`cell:'_dc_cell)))')')
_dc_blame(`requirement')
_dc_error(`no variant is left after REQUIRE('_dc_of(`requirement', `condition')`); loosen it')')

## The current variant

# _dc_symbol_of(NAME): the C name of a variant or an image. Two underscores keep bwd+f32 of conv
# apart from f32 of conv_bwd, and from a helper called conv_bwd_f32.
m4_define(`_dc_symbol_of', `_dc_get(`name')`__'m4_translit(``$1'', `+', `_')')
m4_define(`_dc_variant_symbol', `_dc_symbol_of(_dc_of(`variant', `name'))')

# _dc_stem: what the names of the variant's files start with. That is its name, unless a file name,
# which has at most 255 bytes, could not hold it. The runtime's buffers set the other limit.
m4_define(`_dc_stem',
`_dc_if(m4_len(_dc_of(`variant', `name'))` <= 200', `_dc_of(`variant', `name')',
  `_dc_if(m4_len(_dc_of(`variant', `name'))` > 1000',
    `m4_define(`_dc_place', _dc_get(`place'))m4_dnl
_dc_error(`the name of a variant would have over 1000 characters; shorten the values')m4_dnl
_dc_stop_if_failed')`dc_variant'_dc_variant')')

# _dc_each_selected(BODY): expand BODY for each variant that is to be built. The last term of
# VARIANTS that matched a variant decides. If no term did, the family's key start decides. If that
# is not set either, the variant is built.
m4_define(`_dc_each_selected',
`m4_ifelse(_dc_get(`start'), `0',
  `_dc_each(`variant', `m4_ifelse(_dc_of(`variant', `selected'), `1', `$1')')',
  `_dc_each(`variant', `m4_ifelse(_dc_of(`variant', `selected'), `0', `', `$1')')')')

# _dc_each_kernel(BODY), _dc_each_hosted(BACK-END, BODY): expand BODY for each selected variant that
# is a kernel, or that is a host function of BACK-END.
m4_define(`_dc_each_kernel', `_dc_each_hosted(`', `$1')')
m4_define(`_dc_each_hosted',
`_dc_each_selected(`m4_ifelse(_dc_of(`variant', `hosted'), `$1', `$2')')')

# _dc_value_on(AXIS): the number of the value that the current variant has on AXIS. For speed,
# _dc_prepare_value_on writes a macro for each axis, with that axis's numbers filled in.
m4_define(`_dc_value_on', `_dc_value_on$1')
m4_define(`_dc_prepare_value_on',
`_dc_each(`axis', `m4_define(`_dc_value_on'_dc_axis, `m4_eval('_dc_of(`axis', `first')m4_dnl
` + _dc_of(`variant', `cell') / '_dc_of(`axis', `stride')` % '_dc_of(`axis', `size')`)')')')

# _dc_text_on(AXIS, FIELD): a field of the value that the current variant has on AXIS.
m4_define(`_dc_text_on', `_dc_get(`value:'_dc_value_on(`$1')`:$2')')

## Answers. TUNE siblings have one answer, and share the reference, cases and hooks of the first
## that is selected.

m4_define(`_dc_gather_answers',
`m4_define(`_dc_answer_key', ``answer of:''_dc_each(`axis',
  `m4_ifelse(_dc_of(`axis', `kind'), `DC_TUNE', `', ``_dc_value_on('_dc_axis`):'')'))m4_dnl
_dc_each_selected(`_dc_find_answer(_dc_answer_key)')')

# _dc_find_answer(KEY): give the current variant its answer. Only siblings have the same KEY.
m4_define(`_dc_find_answer',
`_dc_if_set(`$1', `', `_dc_set(`$1', _dc_variant_symbol)m4_dnl
_dc_add(`answer', `stem', _dc_stem, `symbol', _dc_variant_symbol,
  `variant', _dc_variant)')m4_dnl
_dc_put(`variant', `answer', _dc_get(`$1'))')
