# Writes dc/NAME/VARIANT.unit.c, the unit of one variant. Make compiles it with nvcc, with the
# C compiler, and, if the family has a tuned CPU body, once more for each instruction set.
# kernels/include/diecast/unit.h says what the macros are for.

m4_define(`_dc_emit_unit',
`_dc_c_file(`dc/'_dc_get(`name')`/'_dc_of(`variant', `name')`.unit.c')
#define DC_SYMBOL _dc_of(`variant', `symbol')
_dc_if_set(`unit head', `', `_dc_prepare_units()')_dc_get(`unit head')m4_dnl
_dc_define_axis_macros`'_dc_get(`unit tail')')

# _dc_prepare_units: work out once the text that all units of the family share.
m4_define(`_dc_prepare_units',
`_dc_set(`unit head', `#define DC_PARAMETERS '_dc_each(`arg', `_dc_parameter', `, ')`
#define DC_PARAMETER_NAMES '_dc_each(`arg', `_dc_of(`arg', `name')', `, ')`
#define DC_ARGUMENTS(parameters) '_dc_each(`arg', `_dc_unpacked_parameter', `, ')`
'_dc_if_block_is_constant(`#define DC_FIXED_BLOCK _dc_get(`block')
')`#include "diecast/unit.h"
'_dc_each(`header', `#include "_dc_of(`header', `path')"
'))m4_dnl
_dc_set(`unit tail', _dc_if_set(`cpu source', `#ifdef DC_ISA
#include "_dc_get(`cpu source')"
#else
#include "_dc_get(`source')"
#endif', `#include "_dc_get(`source')"')`
#include "diecast/entry.h"
')')

# _dc_if_block_is_constant(THEN): it is unless it uses an argument, or calls what its lower case
# marks as a function.
m4_define(`_dc_if_block_is_constant',
`_dc_if_mentions(_dc_get(`block'), `arg', `name', `',
  `_dc_if_match(m4_patsubst(_dc_quoted(_dc_get(`block')), `\<sizeof\>'), `\<[a-z_]\w* *(', `',
    `$1')')')

m4_define(`_dc_parameter',
`_dc_declare_as(_dc_of(`arg', `type'))m4_dnl
m4_ifelse(_dc_of(`arg', `access'), `DC_IN', `__restrict__ ')_dc_of(`arg', `name') DC_UNUSED')

m4_define(`_dc_unpacked_parameter',
`*(_dc_declare_as(_dc_of(`arg', `type'))*)(parameters)[m4_decr(_dc_arg)]')
