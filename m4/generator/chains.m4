# The statement CHAIN, and the plan of a chain's sweep. docs/choices.md is the manual.

m4_define(`_dc_most_stages', `64')

# _dc_if_chain(THEN, ELSE): branch on the current proxy.
m4_define(`_dc_if_chain', `_dc_if_has(`proxy', `chained', `$1', `$2')')

_dc_statement(`CHAIN(name, choice, ...)', `2', _dc_many,
`_dc_if_name(`$1', `a chain', `_dc_add_proxy(`$1', `the chain')
  _dc_claim_host_macro(_dc_upper(`$1')`_SWEEP_THREADS', `the chain $1')
  _dc_put(`proxy', `chained', `1', `count', `1', `first', m4_incr(_dc_count(`stage')))
  _dc_if(`$# - 1 > '_dc_most_stages,
    `_dc_error(`$1 has over '_dc_most_stages` stages; split it into two chains')',
    `_dc_map(`_dc_add_stage', m4_shift($@))')
  _dc_put(`proxy', `last', _dc_count(`stage'))
  _dc_if_over_64_bits(_dc_of(`proxy', `count'),
    `_dc_error(`$1 would have '_dc_of(`proxy', `count')` chains, which overflows 64 bits; 'm4_dnl
`drop stages or functions')')')')

m4_define(`_dc_add_stage',
`_dc_if_set(`choice named:$1',
  `_dc_add(`stage', `choice', _dc_get(`choice named:$1'))
  _dc_if(_dc_stage` == '_dc_of(`proxy', `first'),
    `_dc_map(`_dc_inherit', `parameters', `input', `extras', `extra types', `arity')')
  _dc_inherit(`result')
  _dc_put(`proxy', `count', _dc_multiply(_dc_of(`proxy', `count'), _dc_of_stage(`count')),
    `longest', m4_eval(_dc_of(`proxy', `longest') + _dc_of_stage(`longest') + 1))
  _dc_if(_dc_of_stage(`arity')` == 0 || 'm4_ifelse(_dc_of_stage(`result'), `void', `1', `0'),
    `_dc_error(`$1 cannot be a stage; give it a first parameter and a result, for the value')',
    `m4_ifelse(_dc_of_stage(`extra types'), _dc_of(`proxy', `extra types'), `',
      `_dc_error(`$1 and the first stage differ after their first parameter; every stage 'm4_dnl
`gets the same extra arguments, so write the same types for them')')')',
  `_dc_error(`$1 is not a choice declared above; put CHAIN after its CHOICE, or if it is a 'm4_dnl
`function or a chain, make a CHOICE of it')')')

# _dc_of_stage(FIELD): a field of the choice of the current stage.
m4_define(`_dc_of_stage', `_dc_get(`proxy:'_dc_of(`stage', `choice')`:$1')')

# _dc_inherit(FIELD): give the current chain that field of its current stage.
m4_define(`_dc_inherit', `_dc_put(`proxy', `$1', _dc_of_stage(`$1'))')

# _dc_each_stage_back_to(STAGE, BODY): expand BODY for the current chain's stages, from its last.
m4_define(`_dc_each_stage_back_to',
`_dc_for(`_dc_back', `$1', _dc_of(`proxy', `last'),
  `_dc_at(`stage', m4_eval($1 + _dc_of(`proxy', `last') - _dc_back), `$2')')')

## Sweeps. The first stages of a chain are its prefix. Each thread has different prefixes, and all
## threads go through the later stages together; kernels/include/diecast/chains.h has the method.

# _dc_plan_sweep: choose the prefix of the current chain. The prefix grows until its batches fill a
# GPU. Computing a prefix costs as much as some 40 suffixes, so it stops growing sooner if fewer
# than 32 suffixes would be left.
m4_define(`_dc_plan_sweep',
`m4_define(`_dc_stride', `1')
_dc_each_stage_back_to(_dc_of(`proxy', `first'), `_dc_put(`stage', `after', _dc_stride)
  m4_define(`_dc_stride', _dc_multiply(_dc_stride, _dc_of_stage(`count')))')
m4_define(`_dc_stride', `1')
_dc_each_in(`proxy', `stage',
  `m4_ifelse(_dc_stage, _dc_of(`proxy', `first'), `_dc_join_prefix(`1')',
    m4_decr(_dc_stage), _dc_of(`proxy', `split'), `_dc_extend_prefix(_dc_of(`proxy', `prefixes'))')
  _dc_if(_dc_stage` > '_dc_of(`proxy', `split'), `_dc_put(`stage', `stride', _dc_stride)
    _dc_set(`proxy:'_dc_of(`stage', `choice')`:swept', `1')
    m4_define(`_dc_stride', _dc_multiply(_dc_stride, _dc_of_stage(`count')))')')')

# _dc_extend_prefix(PREFIXES): add the current stage to the prefix if PREFIXES is still too few.
m4_define(`_dc_extend_prefix',
`_dc_if(_dc_stage` < '_dc_of(`proxy', `last'),
  `_dc_if_under(`$1', _dc_if_under(_dc_of(`stage', `after'), `32', `65536', `1048576'),
    `_dc_join_prefix(`$1')')')')
m4_define(`_dc_join_prefix',
`_dc_put(`proxy', `split', _dc_stage, `prefixes', _dc_multiply(`$1', _dc_of_stage(`count')))')
