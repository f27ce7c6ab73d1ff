# Enumerates a family's variants. A variant's number is its id: 1 plus a mixed-radix number with
# one digit per axis, the last axis least significant. host/runtime/lookup.c does the same sum.
#
# A variant record has: name, symbol, constant, and texts, the expansions of the axis macros with
# a comma before each. The selector adds selected.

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
_dc_set(`variant:count', _dc_total)
m4_define(`_dc_variant', `0')
m4_define(`_dc_last_axis', _dc_count(`axis'))
_dc_if(_dc_last_axis, `_dc_extend(`1')', `_dc_add_variant(`default', `default')')')

# _dc_extend(AXIS, NAME, SYMBOL, TEXTS): add every variant that starts with these values.
m4_define(`_dc_extend',
`_dc_at(`axis', `$1', `_dc_each_value(
  `_dc_extend_by(`$1', `$2', `$3', `$4', _dc_of(`value', `name'), _dc_of(`value', `text'))')')')
m4_define(`_dc_extend_by',
`m4_ifelse(`$1', _dc_last_axis, `_dc_add_variant(`$2$5', `$3$5', `$4, $6')',
  `_dc_extend(m4_incr(`$1'), `$2$5+', `$3$5_', `$4, $6')')')

# _dc_add_variant(NAME, SYMBOL, TEXTS)
m4_define(`_dc_add_variant',
`m4_define(`_dc_variant', m4_incr(_dc_variant))m4_dnl
_dc_put(`variant', `name', `$1')_dc_put(`variant', `texts', `$3')m4_dnl
_dc_put(`variant', `symbol', _dc_get(`name')`_$2')m4_dnl
_dc_put(`variant', `constant', _dc_get(`NAME')`_ID_'_dc_upper(`$2'))m4_dnl
_dc_claim(_dc_of(`variant', `constant'), `the variant $1')')

# _dc_each_selected(BODY): expand BODY for each variant that is to be built. The last term that
# matched it decides; failing that, how its family started; failing that, it is built.
m4_define(`_dc_each_selected',
`_dc_each(`variant', `m4_ifelse(
  m4_substr(_dc_of(`variant', `selected')_dc_get(`start'), `0', `1'), `0', `', `$1')')')

# _dc_each_choice(BODY): expand BODY for each axis, with the current variant's value current.
m4_define(`_dc_each_choice',
`_dc_each(`axis', `_dc_at(`value', m4_eval(_dc_of(`axis', `first') +
  (_dc_variant - 1) / _dc_of(`axis', `stride') % _dc_of(`axis', `size')), `$1')')')

# _dc_define_axis_macros: the #define lines of the current variant.
m4_define(`_dc_define_axis_macros',
`_dc_each_choice(`#define _dc_of(`axis', `macro') _dc_of(`value', `text')
')')
