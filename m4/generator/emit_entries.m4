# Writes what ENTRY and DEFINE add to a variant's translation unit and to the plan.
# kernels/include/diecast/existing.h has the macros that this code uses.

# _dc_emit_source(PATH): C that includes the current variant's source, under its DEFINE macros. The
# C compiler gets the source of an ENTRY as m4/scripts/as_c.awk has rewritten it.
m4_define(`_dc_emit_source',
`_dc_emit_defines()_dc_if_set(`has entries', `#if !defined(__CUDACC__) && !defined(DC_AS_HOST)
#include "m4_translit(``$1'', `/', `+').as_c.h"
#else
#include "$1"
#endif
', `#include "$1"
')m4_dnl
_dc_each(`hidden', `#pragma pop_macro("_dc_of(`hidden', `name')")
')')

m4_define(`_dc_emit_defines',
`_dc_each(`hidden', `#pragma push_macro("_dc_of(`hidden', `name')")
#undef _dc_of(`hidden', `name')
')m4_dnl
_dc_each_of(`define', _dc_of(`variant', `defines'), `#define _dc_of(`define', `name') m4_dnl
m4_patsubst(_dc_of(`define', `text'), `\<[A-Za-z_]\w*', `_dc_with_value(`\&')')
')')

# _dc_with_value(WORD): WORD, or its value if it is an axis macro that is hidden.
m4_define(`_dc_with_value',
`_dc_at_named(`macro', _dc_if_set(`hidden named:$1', ``$1''), `_dc_if_has(`macro', `axis',
  `_dc_text_on(_dc_of(`macro', `axis'), _dc_of(`macro', `field'))', ``$1'')')')

# _dc_want_cuda_types: an existing kernel is written for CUDA's own narrow types, so those stand in
# for any that the manifest names.
m4_define(`_dc_want_cuda_types',
`_dc_map(`_dc_want_cuda_type', `half', `bfloat16', `fp8')')
m4_define(`_dc_want_cuda_type',
`_dc_if_match(_dc_each(`arg', `_dc_of(`arg', `type') ')_dc_each(`macro', `_dc_macro_texts'),
  `\<dc_$1', `#define DC_WANTS_cuda_$1
')')

m4_define(`_dc_emit_entry',
`DC_ENTRY(_dc_pass, _dc_kernel_symbol, _dc_of(`pass', `name'), _dc_of(`pass', `entry')) m4_dnl
/* as ENTRY names it */')

# _dc_entries_shape: the part of _dc_shape that these statements give.
m4_define(`_dc_entries_shape',
`_dc_if_set(`has entries', `_dc_each(`pass', `; _dc_of(`pass', `entry')')')m4_dnl
_dc_each(`define', `; _dc_of(`define', `name') _dc_of(`define', `text') _dc_of(`define', `condition')')')

# _dc_emit_entries_plan(FAMILY): each function and parameter is listed as NAME:LINE, for messages.
m4_define(`_dc_emit_entries_plan',
`dc_entries.$1 :=_dc_each(`pass',
  ` m4_regexp(_dc_of(`pass', `entry'), `\(\w+\) *\(<\|$\)', ``\1''):_dc_of(`pass', `entry line')')
dc_defines.$1 :=_dc_each(`define', `_dc_name_and_line(`define')')
dc_numeric_axes.$1 :=_dc_each(`axis', `m4_ifelse(_dc_of(`axis', `kind'), `DC_FLAG', `',
  _dc_of(`axis', `numeric'), `1', ` _dc_of(`axis', `macro')')')
dc_headers.$1 :=_dc_each(`header', ` _dc_of(`header', `path')')
dc_parameters.$1 :=_dc_each(`arg', `_dc_if_has(`arg', `launch only', `', `_dc_name_and_line(`arg')')')m4_dnl
_dc_each(`derived', `_dc_name_and_line(`derived')')_dc_each(`tensor', `_dc_name_and_line(`tensor')')
')
m4_define(`_dc_name_and_line', ` _dc_of(`$1', `name'):_dc_of(`$1', `line')')

# _dc_list_macro(NAME): an axis macro's name for the checks of a source, which has not the hidden ones.
m4_define(`_dc_list_macro', `_dc_if_set(`hidden named:$1', `', ` `$1'')')

# _dc_list_flag_defines: the macros that DEFINE always gives the value of a FLAG.
m4_define(`_dc_list_flag_defines',
`_dc_each(`define', `_dc_if_has(`define', `condition', `', `_dc_each(`axis',
  `m4_ifelse(_dc_of(`axis', `kind')_dc_of(`axis', `macro'), `DC_FLAG'_dc_of(`define', `text'),
    ` _dc_of(`define', `name')')')')')')
