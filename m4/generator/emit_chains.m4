# Writes a chain's proxy and its sweep, for emit_functions.m4. dc_next_NAME moves a sweep to its
# next row: it advances the last stage that can be, or else takes new prefixes, and runs the stages
# from there on. Unless a macro says otherwise, $1 is the name of the current chain.

# _dc_in_prefix(BODY), _dc_after_prefix(BODY): expand BODY for each stage of the current chain that
# is in its prefix, or after its prefix.
m4_define(`_dc_in_prefix',
`_dc_for(`_dc_stage', _dc_of(`proxy', `first'), _dc_of(`proxy', `split'), `$1')')
m4_define(`_dc_after_prefix',
`_dc_for(`_dc_stage', m4_incr(_dc_of(`proxy', `split')), _dc_of(`proxy', `last'), `$1')')

# _dc_position_of(STAGE): the position of STAGE in the current chain, from 1.
m4_define(`_dc_position_of', `m4_eval(`$1 + 1 - '_dc_of(`proxy', `first'))')

# _dc_values_of(STAGE): the member of a sweep that has the results of that stage.
m4_define(`_dc_values_of',
`m4_ifelse(`$1', _dc_of(`proxy', `last'), `dc_results', `dc_after_`'_dc_position_of(`$1')')')

m4_define(`_dc_sweep_heading',
`_dc_from_line_of(`proxy')
DC_INLINE bool DC_OWN(dc_next_$1__)(DC_OWN(dc_sweep_$1__) *dc_self`'_dc_of(`proxy', `parameters'))')

m4_define(`_dc_declare_sweep',
`#define DC_SIZES_OF_$1 _dc_of(`proxy', `count')U, _dc_of(`proxy', `prefixes')U
_dc_from_line_of(`proxy')
typedef struct { dc_sweep dc_at;_dc_for(`_dc_stage', _dc_of(`proxy', `split'),
  _dc_of(`proxy', `last'),
  ` _dc_of_stage(`result') _dc_values_of(_dc_stage)[DC_SWEEP_WIDTH];') } DC_OWN(dc_sweep_$1__);
_dc_sweep_heading(`$1');
')

# _dc_run_stage: a line that takes a digit from dc_digits, and gives dc_N the value after stage N.
m4_define(`_dc_run_stage',
`_dc_from_line_of(`proxy')
    _dc_of_stage(`result') dc_`'_dc_position_of(_dc_stage) = m4_dnl
DC_OWN(dc_pick_`'_dc_of_stage(`name')__)(dc_take_digit(&dc_digits, _dc_of_stage(`count')), m4_dnl
m4_ifelse(_dc_stage, _dc_of(`proxy', `first'), `_dc_of(`proxy', `input')',
  `dc_`'_dc_position_of(m4_decr(_dc_stage))')_dc_of(`proxy', `extras'));
')

m4_define(`_dc_define_chain',
`_dc_proxy_heading {
    if (dc_nonce >= _dc_of(`proxy', `count')U) { DC_RETURN_ZERO(_dc_of(`proxy', `result')); }
    dc_numeral dc_digits = {dc_nonce, _dc_of(`proxy', `count')U};
_dc_each_in(`proxy', `stage', `_dc_run_stage')m4_dnl
    return dc_`'_dc_position_of(_dc_of(`proxy', `last'));
}
_dc_sweep_heading(`$1') {
    dc_sweep *const dc_at = &dc_self->dc_at;
_dc_each_stage_back_to(m4_incr(_dc_of(`proxy', `split')),
  `    if (!dc_advance(dc_at, _dc_of(`stage', `stride')U, _dc_of_stage(`count'))) {
')m4_dnl
    if (!dc_next_batch(dc_at)) return false;
    DC_FOR_EACH_PREFIX {
    dc_numeral dc_digits = dc_take_prefix(dc_at, dc_lane);
_dc_in_prefix(`_dc_run_stage')m4_dnl
    DC_PUSH(dc_self->_dc_values_of(_dc_of(`proxy', `split')), m4_dnl
dc_`'_dc_position_of(_dc_of(`proxy', `split')));
    }
_dc_after_prefix(`    }
#undef DC_CALL
_dc_from_line_of(`proxy')
#define DC_CALL(dc_number, dc_function) DC_FOR_EACH_LANE m4_dnl
dc_self->_dc_values_of(_dc_stage)[dc_lane] = m4_dnl
DC_OWN(dc_call_`'_dc_of_stage(`name')_##dc_number##__)(m4_dnl
dc_self->_dc_values_of(m4_decr(_dc_stage))[dc_lane]_dc_of(`proxy', `extras')); break;
_dc_from_line_of(`proxy')
    switch (dc_digit_of_row(dc_at, _dc_of(`stage', `stride')U, _dc_of_stage(`count'))) m4_dnl
{ DC_CASES_OF_`'_dc_of_stage(`name')`'(DC_CALL) }
')m4_dnl
    return true;
}
')
