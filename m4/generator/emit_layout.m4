# Writes dc/NAME/dc_layout.c, which defines a variable of each argument's type, for each answer. Both
# the C compiler and nvcc compile it, and m4/scripts/layout.awk compares the variables' sizes. sizeof
# would not do: nvcc says that a long double has 16 bytes, and gives it 8.

# _dc_if_has_own_type(THEN): may an argument have a type on which the two compilers could differ? If
# not, the family is spared a run of nvcc.
m4_define(`_dc_if_has_own_type',
`m4_ifelse(_dc_each(`arg', `_dc_own_words(_dc_of(`arg', `type'), `_dc_own_word_or_macro')')m4_dnl
_dc_each(`derived', `_dc_own_words(_dc_of(`derived', `type'), `_dc_own_word_or_macro')'),
  `', `', `$1')')

# _dc_own_words(TYPE, TEST): not empty if TEST finds such a word in TYPE.
m4_define(`_dc_own_words',
`_dc_if_match(`$1', `long +double\|double +long', `x', `_dc_map_words(`$2', `$1')')')
m4_define(`_dc_own_word_or_macro',
`_dc_if_set(`macro named:$1', `_dc_at_named(`macro', `$1', `_dc_if_has(`macro', `axis',
  `_dc_each_expansion(`_dc_own_words(_dc_expansion, `_dc_own_word')')', `x')')',
  `_dc_own_word(`$1')')')
m4_define(`_dc_own_word', `_dc_if_match(`$1', m4_defn(`_dc_common_word'), `', `x')')
m4_define(`_dc_common_word',
`^\(\|const\|void\|bool\|\(un\)?signed\|size_t\|u?int[0-9]+_t\|dc_\w*\|'m4_dnl
`\(u?\(char\|short\|int\|long\|longlong\)\|float\|double\)[1-4]?\)$')

m4_define(`_dc_emit_layout',
`_dc_c_file(`dc/$1/dc_layout.c')
#ifdef __CUDACC__
#include "dc_head.h"
#define DC_SAMPLE_OF(type, name) __device__ __typeof__(type) DC_OWN(name)[1] = {};
#else
_dc_include_own_header()m4_dnl
#include "diecast/generated/launch.h"
#define DC_SAMPLE_OF(type, name) __typeof__(type) DC_OWN(name)[1];
#endif

_dc_include_per_answer(`dc_layout.inc')m4_dnl
_dc_c_file(`dc/$1/dc_layout.inc')
_dc_each(`arg', `_dc_if_has(`arg', `launch only', `', `_dc_emit_sample(`arg')')')m4_dnl
_dc_each(`derived', `_dc_emit_sample(`derived')')')

# _dc_emit_sample(LIST): the variable for the current record of LIST.
m4_define(`_dc_emit_sample',
`_dc_from_line_of(`$1')
DC_SAMPLE_OF(_dc_of(`$1', `type'), dc_line_`'_dc_of(`$1', `line')_`'_dc_of(`$1', `name')`_in_dc_')
')
