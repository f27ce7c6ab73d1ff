# Writes a family's host code: its description for the runtime, its launchers and their table.
# diecast/family.h has the types and macros that this code uses.

# _dc_from_line(LINE): make the C compiler blame the manifest for the next line.
m4_define(`_dc_from_line', `#line $1 "_dc_get(`manifest')"')

# _dc_each_array(BODY): expand BODY for each array argument.
m4_define(`_dc_each_array', `_dc_each(`arg', `_dc_if_array(`$1')')')

## dc/NAME/dc_binder.inc is included once per built variant, under its axis macros. It converts
## the arguments to that variant's types and evaluates the manifest's expressions.

m4_define(`_dc_emit_binder',
`_dc_c_file(`dc/'_dc_get(`name')`/dc_binder.inc')
static dc_status DC_OWN(dc_bind_)(dc_call *dc_this)
{
    const _dc_get(`name')_args *dc_args = dc_this->args;
_dc_each(`arg', `_dc_bind_argument')m4_dnl
_dc_each(`precondition', `_dc_from_line(_dc_of(`precondition', `line'))
    if (!(_dc_of(`precondition', `condition'))) m4_dnl
return dc_refuse(dc_this, "%s", _dc_of(`precondition', `message'));
')m4_dnl
    void *dc_parameters[] = {_dc_each(`arg', `&_dc_of(`arg', `name')', `, ')};
    const dc_array dc_arrays[] = {
_dc_each_array(`_dc_from_line(_dc_of(`arg', `line'))
        DC_ARRAY(_dc_of(`arg', `name'), _dc_of(`arg', `access'), (_dc_of(`arg', `length'))),
')m4_dnl
        {0}};
_dc_from_line(_dc_get(`block line'))
    dc_this->geometry.block = DC_EXTENT(_dc_get(`block'));
_dc_from_line(_dc_get(`grid line'))
    dc_this->geometry.grid = DC_EXTENT(_dc_get(`grid'));
_dc_if_set(`shared', `_dc_from_line(_dc_get(`shared line'))
    dc_this->geometry.shared_bytes = (int64_t)(_dc_get(`shared'));
')m4_dnl
    return dc_proceed(dc_this, dc_parameters, dc_arrays);
}

DC_DECLARE_CODE
_dc_each(`isa', `DC_DECLARE_BODY(_dc_of(`isa', `name'))
')m4_dnl
static dc_variant DC_OWN(dc_variant_) = {
    DC_CODE`'_dc_each(`isa', ` DC_BODY(_dc_of(`isa', `name'))')
};
')

m4_define(`_dc_bind_argument',
`_dc_from_line(_dc_of(`arg', `line'))
    _dc_if_array(`', `_dc_if_type_varies(
  `DC_CHECK_HOLDS(_dc_of(`arg', `type'), _dc_of(`arg', `name')); ')')m4_dnl
_dc_declare_as(_dc_of(`arg', `type'))_dc_of(`arg', `name') = m4_dnl
_dc_if_array(`', `_dc_if_type_varies(`(_dc_of(`arg', `type'))')')dc_args->_dc_of(`arg', `name');
')

## dc/NAME/dc_family.c

m4_define(`_dc_emit_family', `_dc_emit_family_of(_dc_get(`name'), _dc_get(`NAME'))')
m4_define(`_dc_emit_family_of',
`_dc_c_file(`dc/$1/dc_family.c')
#include "$1.h"
#include "diecast/family.h"

_dc_each_selected(`_dc_define_axis_macros`'#define DC_SYMBOL _dc_of(`variant', `symbol')
#include "dc_binder.inc"
#undef DC_SYMBOL
_dc_each(`axis', `#undef _dc_of(`axis', `macro')
')
')m4_dnl
static dc_variant *const dc_built[$2_COUNT] = {
    NULL,
_dc_each_selected(
`    [_dc_of(`variant', `constant')] = &dc_variant_`'_dc_of(`variant', `symbol'),
')};

static const char *const dc_names[$2_COUNT] = {
    "none",
_dc_expand_rows(`id, symbol', `DC_FIRST(__VA_ARGS__, 0),')
};

_dc_each(`axis', `static const dc_value dc_values_`'_dc_axis[] = {
_dc_each_value(`    {"_dc_of(`value', `name')", _dc_of(`value', `constant')},
')};

')m4_dnl
static const dc_axis dc_axes[] = {
_dc_each(`axis', `    {"_dc_of(`axis', `name')", _dc_of(`axis', `kind'), m4_dnl
_dc_of(`axis', `size'), _dc_of(`axis', `stride'), dc_values_`'_dc_axis},
')    {0}};

static const dc_family dc_self = {
    .name = "$1",
    .selector = "m4_defn(`_dc_selector')",
    .count = $2_COUNT,
    .names = dc_names,
    .built = dc_built,
    .axis_count = _dc_count(`axis'),
    .axes = dc_axes,
    .grid_counts_threads = _dc_if_set(`cover', `true', `false'),
    DC_BUILD_OPTIONS
};

DC_LAUNCHER($1_args, $2_NONE)
_dc_expand_rows(`id', `DC_LAUNCHER($1_args, id)')

dc_status (*const $1_kernels[$2_COUNT])(const $1_args *) = {
    dc_launch_$2_NONE,
_dc_expand_rows(`id', `dc_launch_##id,')
};

int $1_id(_dc_id_parameters)
{
    const int dc_numbers[] = {_dc_each(`axis', `_dc_of(`axis', `name')_value, ')0};
    return dc_family_id(&dc_self, dc_numbers);
}

_dc_each(`axis', `int $1_`'_dc_of(`axis', `name')_of(int id) m4_dnl
{ return dc_family_value(&dc_self, id, m4_decr(_dc_axis)); }
')m4_dnl
int $1_find(const char *term) { return dc_family_find(&dc_self, term); }
const char *$1_name(int id) { return dc_family_name(&dc_self, id); }
bool $1_built(int id) { return dc_family_built(&dc_self, id); }
int $1_best(int id, const $1_args *args) { return dc_family_best(&dc_self, id, args); }
dc_status $1_run(int id, const $1_args *args) { return dc_family_run(&dc_self, id, args); }
dc_where $1_where(void) { return dc_family_where(&dc_self); }
')
