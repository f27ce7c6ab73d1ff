# Writes a family's public files, include/NAME.def and include/NAME.h. They depend on the manifest
# alone, so a change of VARIANTS recompiles none of their users.

m4_define(`_dc_emit_rows',
`_dc_c_file(`include/'_dc_get(`name')`.def')
/* One row per variant, in order of id. Define this macro, then include the file:
 * _dc_get(`NAME')_VARIANT(id, symbol, name`'_dc_each(`axis', `, _dc_of(`axis', `macro')')) */
_dc_each(`variant', `_dc_get(`NAME')_VARIANT(_dc_of(`variant', `constant'), m4_dnl
_dc_of(`variant', `symbol'), "_dc_of(`variant', `name')"_dc_of(`variant', `texts'))
')')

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

m4_define(`_dc_emit_header', `_dc_emit_header_of(_dc_get(`name'), _dc_get(`NAME'))')
m4_define(`_dc_emit_header_of',
`_dc_c_file(`include/$1.h')
#ifndef DC_FAMILY_$2_H
#define DC_FAMILY_$2_H

#include "diecast.h"
_dc_include_headers
DC_BEGIN_DECLARATIONS

/* The ids. They change when the manifest does, so store names in files. */
enum {
    $2_NONE,
_dc_expand_rows(`id', `id,')
    $2_COUNT
};

_dc_each(`axis', `_dc_emit_axis_constants')m4_dnl
typedef struct {
    dc_where dc;
_dc_each(`arg', `    _dc_field_declaration
')} $1_args;

/* The launchers, by id. Each checks its arguments, enqueues the kernel and returns. */
DC_API extern dc_status (*const $1_kernels[$2_COUNT])(const $1_args *);
_dc_if_set(`table',
`static dc_status (*const *const _dc_get(`table'))(const $1_args *) DC_UNUSED = $1_kernels;
')
/* The id of a name such as "_dc_get(`variant:1:name')", or $2_NONE.
 * Values come in any order, and those left out take their defaults. */
DC_API int $1_find(const char *term);

/* The id that has these values, given by their constants, or $2_NONE. */
DC_API int $1_id(_dc_id_parameters);

/* The name of a variant; "none" if there is no such id. */
DC_API const char *$1_name(int id);

/* Whether VARIANTS selected it. */
DC_API bool $1_built(int id);

/* The variant to launch in place of id: one with the same answer that can run these arguments. */
DC_API int $1_best(int id, const $1_args *args);

/* Runs a variant on host arrays: allocates, copies, launches, waits and frees. */
DC_API dc_status $1_run(int id, const $1_args *args);

/* Where a launch runs by default. */
DC_API dc_where $1_where(void);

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

## The args struct, which all variants share

# _dc_if_type_varies(THEN, ELSE): does the current argument's type depend on an axis?
m4_define(`_dc_if_type_varies',
`_dc_if_mentions(_dc_of(`arg', `type'), `axis', `macro', `$1', `$2')')

# _dc_declare_as(TYPE): declare the current argument as a TYPE, or as an array of them.
m4_define(`_dc_declare_as',
``$1' _dc_if_array(`m4_ifelse(_dc_of(`arg', `access'), `DC_IN', `const ')*')')

m4_define(`_dc_field_declaration',
`_dc_declare_as(_dc_if_type_varies(`_dc_if_array(`void', `_dc_widest_type')',
  `_dc_of(`arg', `type')'))_dc_of(`arg', `name');m4_dnl
_dc_if_type_varies(` /* _dc_of(`arg', `type') */')')

# _dc_widest_type: what carries the current scalar to every variant.
m4_define(`_dc_widest_type',
`_dc_widest_of(_dc_each(`axis', `_dc_if_match(_dc_of(`arg', `type'),
  `\<'_dc_of(`axis', `macro')`\>', `_dc_each_value(`_dc_type_class(m4_patsubst(
    _dc_quoted(_dc_of(`arg', `type')), `\<'_dc_of(`axis', `macro')`\>',
    _dc_of(`value', `text')))')')'))')
m4_define(`_dc_quoted', ```$1''')
m4_define(`_dc_widest_of',
`_dc_if_match(`$1', `^u+$', `uint64_t', `_dc_if_match(`$1', `^[us]+$', `int64_t', `double')')')

# _dc_type_class(TYPE): u for an unsigned integer, s for a signed one, and x for anything else.
m4_define(`_dc_type_class',
`_dc_if_match(`$1', `\<\(unsigned\|bool\|size_t\|uint\w*_t\)\>', `u',
  `_dc_if_match(`$1 ', `^\(\(signed\|char\|short\|int\|long\|ptrdiff_t\|int\w*_t\) +\)+$', `s',
    `x')')')
