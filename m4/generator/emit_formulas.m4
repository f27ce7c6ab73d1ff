# Writes the instances of formulas, for emit_functions.m4. $1 is the name of the current formula.

m4_define(`_dc_instance_heading',
`#undef DC_TYPE
#define DC_TYPE _dc_of(`slot', `type')
_dc_from_line_of(`formula')
DC_INLINE DC_TYPE DC_INSTANCE(DC_TYPE, `$1')(m4_dnl
_dc_if(_dc_of(`formula', `arity'), `_dc_of(`formula', `parameters')', `void'))')

m4_define(`_dc_declare_formula',
`#define DC_IS_FORMULA_$1 0, DC_INSTANCE
_dc_each_in(`formula', `slot', `_dc_instance_heading(`$1');
')m4_dnl
_dc_if_has(`formula', `listed', `', `_dc_name_function(`$1',
  `DC_INSTANCE('_dc_get(`slot:'_dc_of(`formula', `first')`:type')`, $1)')')')

# An axis macro may expand to a type that is already in the list. That type is defined only once.
m4_define(`_dc_define_instance',
`#if 1`'_dc_for(`_dc_earlier', _dc_of(`formula', `first'), m4_decr(_dc_slot),
  ` && DC_NUMBER_OF(_dc_get(`slot:'_dc_earlier`:type')) != DC_NUMBER_OF(_dc_of(`slot', `type'))')
_dc_instance_heading(`$1') {
#if DC_HOLDS_ONLY_INTEGERS(DC_TYPE)
_dc_from_line_of(`formula')
   _dc_of(`formula', `reals')
#endif
_dc_for(`_dc_operation', _dc_of(`formula', `first step'), _dc_of(`formula', `last step'),
  `_dc_from_line_of(`formula')
    const DC_TYPE dc_`'_dc_step_number(_dc_operation) = _dc_of(`operation', `code');
')m4_dnl
    return _dc_of(`formula', `value');
}
#endif
')
