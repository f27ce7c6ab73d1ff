# Writes what the compilers read, under dc/NAME:
#
#   dc_head.h, dc_tail.h   what comes before and after the source, the same for every variant
#   STEM.unit.c            one variant, for the C compiler, and for nvcc unless there is a BATCH
#   IMAGE.batch.c          under BATCH, the units that share a run of nvcc
#
# kernels/include/diecast/unit.h says what the macros are for. None of these files has a line number
# of the manifest, so moving a statement rebuilds no kernel.

m4_define(`_dc_emit_units',
`_dc_emit_head($@)_dc_emit_tail($@)_dc_each_selected(`_dc_emit_unit($@)')m4_dnl
_dc_if_set(`batched', `_dc_each(`image', `_dc_emit_batch($@)')')')

m4_define(`_dc_emit_head',
`_dc_c_file(`dc/$1/dc_head.h')
#ifndef DC_PARAMETERS
#define DC_PARAMETERS _dc_declare_parameters(`const dc_tensor_map *')
#define DC_PARAMETER_NAMES _dc_name_parameters()
#define DC_ARGUMENTS(dc_list) m4_dnl
_dc_each_parameter(`*(_dc_declare_as(_dc_of(`arg', `type'))*)(dc_list)[_dc_parameter]')m4_dnl
_dc_extra_arguments
#define DC_WRITABLE_PARAMETERS m4_dnl
_dc_each_input(`_dc_writable_type()_dc_of(`arg', `name') DC_UNUSED',
  `_dc_declare_extras(`const dc_tensor_map *')')
#define DC_WRITABLE_ARGUMENTS(dc_list) m4_dnl
_dc_each_input(`*(_dc_writable_type()*)(dc_list)[_dc_parameter]', `_dc_extra_arguments')
#define DC_ATTRIBUTES(dc_list, dc_pass) _dc_if_set(`has attributes',
  `((const dc_attributes *)(dc_list)[m4_incr(_dc_parameter)] + (dc_pass))', `NULL')
_dc_if(_dc_count(`tensor'), `#define DC_LAUNCHED_PARAMETERS m4_dnl
_dc_declare_parameters(`const __grid_constant__ dc_tensor_map ')
#define DC_LAUNCHED_NAMES _dc_name_parameters(`&')
')m4_dnl
_dc_each(`pass', `#define DC_BLOCK_OF_`'_dc_of(`pass', `name')`'(dc_fixed, dc_free, dc_x) m4_dnl
_dc_if_block_is_constant(`dc_fixed(_dc_of(`pass', `block'), dc_x)', `dc_free(dc_x)')
#define DC_HAS_PASS_`'_dc_of(`pass', `name') 0, 1
#define DC_NUMBER_OF_`'_dc_of(`pass', `name') m4_decr(_dc_pass)
')m4_dnl
#define DC_HAS_DYNAMIC_SHARED m4_ifelse(_dc_each(`pass', `m4_len(_dc_of(`pass', `shared'))'),
  _dc_each(`pass', `0'), `0', `1')
_dc_if_set(`has entries', `#define DC_HAS_ENTRIES
_dc_want_cuda_types()#include "diecast/existing.h"', `#include "diecast/unit.h"')
_dc_if(_dc_count(`formula'), `#include "diecast/operations.h"
')_dc_if_functions(`#ifndef DC_AS_HOST
#include "diecast/chains.h"
#endif
#include "dc_counts.h"
')m4_dnl
_dc_each(`header', `#include "_dc_of(`header', `path')"
')m4_dnl
#endif
')

# _dc_declare_parameters(TYPE), _dc_declare_extras(TYPE): a tensor map is declared as a TYPE. nvcc
# takes a restricted input for a constant, and would load it before dc_wait_for_previous_kernel.
m4_define(`_dc_declare_parameters',
`_dc_each_parameter(`_dc_declare_as(_dc_of(`arg', `type'))m4_dnl
m4_ifelse(_dc_of(`arg', `access')_dc_of(`arg', `may overlap')_dc_if_set(`has dependent', `x'),
  `DC_IN', `__restrict__ ')_dc_of(`arg', `name') DC_UNUSED')m4_dnl
_dc_declare_extras(`$1')')
m4_define(`_dc_declare_extras',
`_dc_each_extra(`_dc_of(`derived', `type') _dc_of(`derived', `name') DC_UNUSED',
  `$1`'_dc_of(`tensor', `name') DC_UNUSED')')

# _dc_name_parameters(PREFIX): the name of a tensor map follows PREFIX.
m4_define(`_dc_name_parameters',
`_dc_each_parameter(`_dc_of(`arg', `name')')m4_dnl
_dc_each_extra(`_dc_of(`derived', `name')', `$1`'_dc_of(`tensor', `name')')')

m4_define(`_dc_extra_arguments',
`_dc_each_extra(`*(_dc_of(`derived', `type') *)(dc_list)[_dc_parameter]',
  `(const dc_tensor_map *)(dc_list)[_dc_parameter]')')

# _dc_each_input(BODY, EXTRAS): expand BODY for the arguments that the kernel gets, then EXTRAS, and
# then BODY for the launch arguments, with commas between.
m4_define(`_dc_each_input', `_dc_each_parameter(`$1')$2`'_dc_each_launch_argument(``, '$1')')
m4_define(`_dc_writable_type', `_dc_of(`arg', `type') _dc_if_array(`*')')

# _dc_if_block_is_constant(THEN, ELSE): the current pass's block size is constant unless it uses an
# argument or anything else of the launch, or calls a function.
m4_define(`_dc_if_block_is_constant',
`_dc_if_mentions(_dc_of(`pass', `block'), `arg', `$2',
  `_dc_if_calls(_dc_of(`pass', `block'), `$2',
    `m4_ifelse(_dc_marked_macro_in(`calls', _dc_of(`pass', `block'))m4_dnl
_dc_launch_word_in(_dc_of(`pass', `block')), `', `$1', `$2')')')')

m4_define(`_dc_emit_tail',
`_dc_c_file(`dc/$1/dc_tail.h')
_dc_if_functions(`#ifdef DC_HAS_FUNCTIONS
#include "dc_definitions.h"
#endif
')m4_dnl
#if !defined(DC_ISA) && !defined(DC_AS_REFERENCE) && !defined(DC_AS_HOOKS) && !defined(DC_AS_HOST)
_dc_each(`pass', `_dc_if_has(`pass', `entry', `_dc_emit_entry()', `_dc_expect_kernel()')
#define DC_THIS_PASS _dc_of(`pass', `name')
#include "diecast/pass.h"
')m4_dnl
#endif
#define DC_PASS_RUNNERS _dc_each(`pass', `dc_run_pass_`'_dc_of(`pass', `name')', `, ')
#include "diecast/entry.h"
_dc_undefine_macros()')

m4_define(`_dc_expect_kernel',
`DC_EXPECT(_dc_kernel_symbol) /* the source must define m4_dnl
m4_ifelse(_dc_pass, `1', `DC_KERNEL', `DC_PASS(_dc_of(`pass', `name'))') { ... } */')
m4_define(`_dc_kernel_symbol',
`m4_ifelse(_dc_pass, `1', `DC_MAIN_KERNEL', `DC_PASS_KERNEL(_dc_of(`pass', `name'))')')

m4_define(`_dc_emit_unit',
`_dc_c_file(`dc/$1/'_dc_stem`.unit.c')
_dc_emit_prelude()m4_dnl
#if defined(DC_AS_REFERENCE)
_dc_include_if_set(`reference')#elif defined(DC_AS_HOOKS)
_dc_include_if_set(`hooks')#elif defined(DC_ISA)
_dc_include_if_set(`cpu source')#else
_dc_include_functions()_dc_emit_source(_dc_source)#endif
#include "dc_tail.h"
_dc_each_word_of_variant(`#undef DC_HAS_VALUE_`'_dc_word
')')

m4_define(`_dc_emit_prelude',
`#include "dc_head.h"
#define DC_SYMBOL _dc_variant_symbol
_dc_define_macros`'_dc_each_word_of_variant(`#define DC_HAS_VALUE_`'_dc_word 0, 1
')')
m4_define(`_dc_include_functions',
`_dc_if_has(`variant', `hosted', `', `_dc_if_functions(`#include "dc_functions.h"
')')')
m4_define(`_dc_source',
`_dc_if_has(`variant', `source', `_dc_of(`variant', `source')', `_dc_get(`source')')')
m4_define(`_dc_include_if_set', `_dc_if_set(`$1', `#include "_dc_get(`$1')"
')')

# _dc_each_word_of_variant(BODY): expand BODY for each value of the current variant that DC_IS can
# test. _dc_word is the name of that value.
m4_define(`_dc_each_word_of_variant', `_dc_each(`axis', `_dc_if_has_words(`$1')')')
m4_define(`_dc_word', `_dc_text_on(_dc_axis, `name')')

m4_define(`_dc_emit_batch',
`_dc_c_file(`dc/$1/'_dc_of(`image', `name')`.batch.c')
#include "dc_head.h"
_dc_each(`own', `#define _dc_of(`own', `name') DC_OWN(_dc_of(`own', `name')__)
')m4_dnl
_dc_of(`image', `units')')
