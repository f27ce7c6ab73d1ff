# Writes a family's public files, include/NAME.def and include/NAME.h. They do not depend on
# VARIANTS, so a change of that recompiles none of their users.

m4_define(`_dc_emit_rows',
`_dc_c_file(`include/$1.def')
/* One row per variant, in order of id. Define this macro, then include the file:
 * $2_VARIANT(id, symbol, name`'_dc_each(`macro',
  `_dc_if_has(`macro', `axis', `, _dc_of(`macro', `name')')')) */
_dc_get(`rows')')

# _dc_expand_rows(PARAMETERS, BODY): C that expands BODY for each row.
m4_define(`_dc_expand_rows',
`#define _dc_get(`NAME')_VARIANT($1, ...) $2
#include "_dc_get(`name').def"
#undef _dc_get(`NAME')_VARIANT')

# _dc_include_headers: the #include lines of the manifest's HEADER files, each with its folder,
# since another family's may have the same name.
m4_define(`_dc_include_headers',
`_dc_each(`header', `#include "_dc_from_folder(_dc_of(`header', `path'))"
')')

m4_define(`_dc_emit_header',
`_dc_c_file(`include/$1.h')
#ifndef DC_FAMILY_$2_H
#define DC_FAMILY_$2_H

#include "diecast.h"
_dc_include_vectors`'_dc_include_headers
DC_BEGIN_DECLARATIONS

/* The ids. They change when the manifest does, so store names in files. */
enum {
    $2_NONE,
_dc_expand_rows(`id', `id,')
    $2_COUNT
};

_dc_each(`axis', `_dc_emit_axis_constants')m4_dnl
_dc_each(`constant',
`/* The constant _dc_upper(_dc_of(`constant', `name')) of a built variant; 0 for any other id. */
DC_API _dc_carrier(_dc_of(`constant', `type')) $1_`'_dc_of(`constant', `name')_of(int id);

')_dc_declare_names()m4_dnl
typedef struct {
    dc_where dc;
_dc_each(`arg', `_dc_if_scratch(`', `    _dc_field_declaration
')')m4_dnl
_dc_if_set(`has scratch',
`    dc_buffer dc_scratch; /* for a table call: $1_scratch_bytes gives its size */
')} $1_args;

/* The launchers, by id. Each checks its arguments, enqueues the kernel and returns. */
DC_API extern dc_status (*const $1_kernels[$2_COUNT])(const $1_args *);

/* The id of a name such as "_dc_get(`first name')", or $2_NONE.
 * Values come in any order, and those left out take their defaults. */
DC_API int $1_find(const char *term);

/* The id that has these values, given by their constants, or $2_NONE. */
DC_API int $1_id(_dc_id_parameters);

/* The name of a variant; "none" if there is no such id. */
DC_API const char *$1_name(int id);

/* Whether VARIANTS selected it. */
DC_API bool $1_built(int id);

/* The TUNE sibling of id that can run these arguments, and is the fastest by stored wisdom. */
DC_API int $1_best(int id, const $1_args *args);

/* Runs a variant on host arrays: allocates, copies, launches, waits and frees. */
DC_API dc_status $1_run(int id, const $1_args *args);

/* Loads the code of a variant now, so that its first launch does not have to. */
DC_API dc_status $1_prepare(int id, dc_where where);

/* Whether a launch would be accepted, given memory for the arrays. If not, dc_error() says why. */
DC_API bool $1_can_run(int id, const $1_args *args);

/* Sets *bytes to the scratch memory that a table call with these arguments needs. */
DC_API dc_status $1_scratch_bytes(int id, const $1_args *args, size_t *bytes);

/* Sets *function to the CUfunction of a variant in the current context. pass is the name of a PASS,
 * or NULL for the first kernel. */
DC_API dc_status dc_function_of_$1(int id, const char *pass, void **function);

_dc_if_set(`reference', `/* Runs the REFERENCE on host arrays. It is in lib$1_reference.a. */
DC_API dc_status $1_reference(int id, const $1_args *args);

')m4_dnl
/* Where a launch runs by default. */
DC_API dc_where $1_where(void);

/* For nvcc --default-stream per-thread; see diecast/per_thread.h. */
#ifdef DC_PER_THREAD_FAMILY
DC_PER_THREAD_FAMILY($1)
DC_PER_THREAD_LAUNCHER($1, $2_NONE)
_dc_expand_rows(`id', `DC_PER_THREAD_LAUNCHER($1, id)')
static dc_status (*const dc_own_kernels_$1[$2_COUNT])(const $1_args *) DC_UNUSED = {
    dc_own_$2_NONE,
_dc_expand_rows(`id', `dc_own_##id,')
};
#define $1_kernels dc_own_kernels_$1
#define $1_run dc_own_run_$1
#endif

_dc_if_set(`table',
`static dc_status (*const *const _dc_get(`table'))(const $1_args *) DC_UNUSED = $1_kernels;

')m4_dnl
DC_END_DECLARATIONS

#endif
')

m4_define(`_dc_emit_axis_constants',
`/* The values of the axis _dc_of(`axis', `name'), and the one that a variant has. */
enum {
_dc_each_value(`    _dc_of(`value', `constant') = _dc_value_number', `,
')
};
DC_API int _dc_get(`name')_`'_dc_of(`axis', `name')_of(int id);

')

# _dc_id_parameters: the parameter list of NAME_id.
m4_define(`_dc_id_parameters',
`_dc_if(_dc_count(`axis'), `_dc_each(`axis', `int _dc_of(`axis', `name')_value', `, ')', `void')')

# _dc_field_declaration: the member of the args struct for the current argument.
m4_define(`_dc_field_declaration',
`_dc_declare_as(_dc_if_array(
  `_dc_if_varies(_dc_of(`arg', `type'), `void', `_dc_of(`arg', `type')')',
  `_dc_carrier(_dc_of(`arg', `type'))'))_dc_of(`arg', `name');m4_dnl
_dc_if_varies(_dc_of(`arg', `type'), ` /* _dc_of(`arg', `type') */')m4_dnl
m4_ifelse(_dc_of(`arg', `optional'), `1', ` /* may be NULL */')')
