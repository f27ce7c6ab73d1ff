# Writes what the host gets of CHOICE and CHAIN: their counts, and the way from a number to function
# names and back. host/runtime/core/chain.c has the logic.

## In include/NAME.h

m4_define(`_dc_declare_names',
`_dc_each(`proxy', `_dc_declare_names_of(_dc_get(`name')`_'_dc_of(`proxy', `name'),
  _dc_get(`NAME')`_'_dc_of(`proxy', `NAME'))')')

# _dc_declare_names_of(PREFIX, UPPER-CASE-PREFIX): for the current proxy.
m4_define(`_dc_declare_names_of',
`/* The _dc_if_chain(`chain', `choice') _dc_of(`proxy', `name'): m4_dnl
from a number to the names of its functions, and back. */
#define $2_COUNT _dc_count_literal
_dc_if_chain(`#define $2_SWEEP_THREADS _dc_sweep_threads',
  `#define $2_CHOICES`'_dc_list_of_options')
#define $2_NAME_SIZE m4_incr(_dc_of(`proxy', `longest'))
DC_API dc_status $1_name(uint64_t number, char *names, size_t size);
DC_API dc_status $1_find(const char *names, uint64_t *number);

')

## In generated files that have the manifest's expressions

# _dc_include_own_header: NAME.h, and the counts without the family's prefix, as kernels have them.
# A program does not get those, since they could be another family's names.
m4_define(`_dc_include_own_header',
`#undef CUDA_API_PER_THREAD_DEFAULT_STREAM /* this file defines what that would rename */
#include "_dc_get(`name').h"
_dc_each(`proxy', `_dc_unprefix(_dc_of(`proxy', `NAME')`_COUNT')m4_dnl
_dc_if_chain(`_dc_unprefix(_dc_of(`proxy', `NAME')`_SWEEP_THREADS')')')')
m4_define(`_dc_unprefix', `#define $1 _dc_get(`NAME')_$1
')

## In dc/NAME/dc_family.c

m4_define(`_dc_define_names',
`_dc_each(`proxy', `_dc_if_chain(`', `static const char *const dc_options_`'_dc_proxy[] = {
_dc_each_in(`proxy', `option', `    "_dc_of(`option', `name')",
')};
')m4_dnl
static const dc_stage dc_stages_`'_dc_proxy[] = {
_dc_if_chain(`_dc_each_in(`proxy', `stage', `_dc_describe_stage(_dc_of(`stage', `choice'))')',
  `_dc_describe_stage(_dc_proxy)')};
DC_DEFINE_NAMES(_dc_get(`name')_`'_dc_of(`proxy', `name'), "_dc_of(`proxy', `name')", m4_dnl
_dc_of(`proxy', `count')U, dc_stages_`'_dc_proxy)

')')

# _dc_describe_stage(CHOICE): a row of dc_stages_N. CHOICE is the number of a proxy.
m4_define(`_dc_describe_stage',
`    {"_dc_get(`proxy:$1:name')", _dc_get(`proxy:$1:count'), dc_options_$1},
')
