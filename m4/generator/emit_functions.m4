# Writes the functions of CHOICE, CHAIN and FORMULA, under dc/NAME:
#
#   dc_counts.h        counts and lists, which every unit gets
#   dc_functions.h     prototypes, before the source
#   dc_definitions.h   definitions, after it
#
# Each function belongs to its variant, and its public name is a macro, so none needs BATCH.
# kernels/include/diecast/functions.h and chains.h have the macros that this code uses.

# _dc_if_functions(THEN): does the family have any?
m4_define(`_dc_if_functions', `_dc_if(_dc_count(`proxy')` + '_dc_count(`formula'), `$1')')

m4_define(`_dc_emit_functions',
`_dc_c_file(`dc/$1/dc_counts.h')
_dc_each(`proxy', `_dc_emit_counts(_dc_of(`proxy', `NAME'))')m4_dnl
_dc_each(`kind', `#define DC_NUMBER_OF_`'_dc_of(`kind', `name') _dc_kind
')m4_dnl
_dc_c_file(`dc/$1/dc_functions.h')
#define DC_HAS_FUNCTIONS
_dc_each(`formula', `_dc_declare_formula(_dc_of(`formula', `name'))')m4_dnl
_dc_each(`alias', `_dc_name_function(_dc_of(`alias', `formula')`_'_dc_of(`alias', `type'),
  `DC_INSTANCE('_dc_of(`alias', `type')`, '_dc_of(`alias', `formula')`)')')m4_dnl
_dc_each(`proxy', `_dc_declare_proxy(_dc_of(`proxy', `name'))')m4_dnl
_dc_c_file(`dc/$1/dc_definitions.h')
_dc_each(`formula', `_dc_each_in(`formula', `slot',
  `_dc_define_instance(_dc_of(`formula', `name'))')')m4_dnl
_dc_each(`proxy', `_dc_if_chain(`_dc_define_chain(_dc_of(`proxy', `name'))',
  `_dc_define_choice(_dc_of(`proxy', `name'))')')')

# _dc_name_function(NAME, FUNCTION): C that makes NAME a macro for FUNCTION. NAME may be one
# already, as min is in the CPU back end.
m4_define(`_dc_name_function', `#undef $1
#define `$1'(...) `$2'(__VA_ARGS__)
')
