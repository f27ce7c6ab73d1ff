# Writes a family's host code: its description for the runtime, its launchers and their table.
# diecast/generated/family.h has the types that this code uses, and diecast/generated/binder.h the
# macros.

## dc/NAME/dc_family.c

m4_define(`_dc_emit_family',
`_dc_c_file(`dc/$1/dc_family.c')
_dc_include_own_header()m4_dnl
#include "diecast/generated/binder.h"

_dc_each(`image', `DC_DEFINE_IMAGE(_dc_symbol_of(_dc_of(`image', `name')), _dc_of(`image', `arch'))
')
_dc_each_selected(`#define DC_SYMBOL _dc_variant_symbol
_dc_if_has(`variant', `hosted',
  `#define DC_HOSTED_ON DC_TARGET_`'_dc_upper(_dc_of(`variant', `hosted'))',
  `#define DC_IMAGE _dc_symbol_of(_dc_of(`variant', `image'))')
_dc_if_has(`variant', `gpu', `#define DC_GPU_ONLY
')#define DC_TRAITS _dc_if_has(`variant', `only', `.only_arch = "_dc_of(`variant', `only')", ')m4_dnl
_dc_if_has(`variant', `peer', `.is_peer = true, ')_dc_if_set(`has entries', `.has_entries = true,')
_dc_define_macros`'#include "dc_binder.inc"
_dc_undefine_macros`'#undef DC_IMAGE
#undef DC_HOSTED_ON
#undef DC_GPU_ONLY
#undef DC_TRAITS

')m4_dnl
static dc_variant *const dc_built[$2_COUNT] = {
    NULL,
_dc_each_selected(`    [_dc_variant] = &dc_variant_`'_dc_variant_symbol,
')};

const char *dc_names_of_$1[$2_COUNT] = {
    "none",
_dc_if_sparse(`_dc_each_selected(`    [_dc_variant] = "_dc_of(`variant', `name')",
')', `_dc_expand_rows(`id, symbol', `DC_FIRST(__VA_ARGS__, 0),')
')};

_dc_each(`axis', `static const dc_value dc_values_`'_dc_axis[] = {
_dc_each_value(`    {"_dc_of(`value', `name')", _dc_of(`value', `constant'), m4_dnl
DC_TEXT(_dc_of(`value', _dc_if_has(`value', `written', `written', `text')))},
')};

')m4_dnl
static const dc_family_axis dc_axes[] = {
_dc_each(`axis', `    {"_dc_of(`axis', `name')", _dc_of(`axis', `kind'), m4_dnl
_dc_of(`axis', `size'), 0, dc_values_`'_dc_axis},
')    {0}};

static const dc_pass dc_pass_list[] = {
_dc_each(`pass', `    {m4_ifelse(_dc_pass, `1', `NULL', `"_dc_of(`pass', `name')"'), m4_dnl
_dc_as_bool(`pass', `cover')},
')};

_dc_if_cells(`static const int64_t dc_cells[] = {
    -1,
_dc_get(`cells')};

')_dc_if(_dc_count(`requirement'), `_dc_emit_conditions()')m4_dnl
_dc_if_set(`wisdom', `extern const char dc_wisdom_of_$1[];
')m4_dnl
static _Atomic(struct dc_wisdom *) dc_known_wisdom;

const dc_family dc_family_of_$1 = {
    .name = "$1",
    .selector = "_dc_selector_for_messages",
    .count = $2_COUNT,
    .names = dc_names_of_$1,
    .built = dc_built,
    .axis_count = _dc_count(`axis'),
    .axes = dc_axes,
    .pass_count = _dc_count(`pass'),
    .passes = dc_pass_list,
    .strides = (const int64_t[]){_dc_get(`strides')0},
_dc_if_cells(`    .cells = dc_cells,
')_dc_if(_dc_count(`requirement'), `    .requirements = dc_requirements,
    .conditions = &dc_compiled_requirements,
')_dc_if_set(`has search',
`    .is_searched = (const bool[]){_dc_each(`axis', `_dc_as_bool(`axis', `searched'), ')},
')_dc_if_set(`overlaps', `    .overlaps = (const dc_overlap[]){_dc_get(`overlaps'){0}},
')m4_dnl
    .shape = DC_TEXT(_dc_shape),
    .built_in_wisdom = _dc_if_set(`wisdom', `dc_wisdom_of_$1', `NULL'),
    .wisdom = &dc_known_wisdom,
    DC_BUILD_OPTIONS
};
#define dc_self (&dc_family_of_$1)
_dc_if_candidate(`DC_API extern const dc_family *const dc_candidate;
const dc_family *const dc_candidate = dc_self;
')m4_dnl

DC_LAUNCHER($1_args, $2_NONE)
_dc_if_sparse(`_dc_emit_sparse_table($@)', `_dc_expand_rows(`id', `DC_LAUNCHER($1_args, id)')

dc_status (*const $1_kernels[$2_COUNT])(const $1_args *) = {
    dc_launch_$2_NONE,
_dc_expand_rows(`id', `dc_launch_##id,')
};')

int $1_id(_dc_id_parameters)
{
    const int dc_numbers[] = {_dc_each(`axis', `_dc_of(`axis', `name')_value, ')0};
    return dc_family_id_of(dc_self, dc_numbers);
}

_dc_each(`constant', `_dc_emit_constant_getter')_dc_define_names()m4_dnl
_dc_each(`axis', `int $1_`'_dc_of(`axis', `name')_of(int id) m4_dnl
{ return dc_family_value(dc_self, id, m4_decr(_dc_axis)); }
')m4_dnl
int $1_find(const char *term) { return dc_family_find(dc_self, term); }
const char *$1_name(int id) { return dc_family_name(dc_self, id); }
bool $1_built(int id) { return dc_family_built(dc_self, id); }
int $1_best(int id, const $1_args *args) { return dc_family_best(dc_self, id, args); }
dc_status $1_run(int id, const $1_args *args) { return dc_family_run(dc_self, id, args); }
dc_status $1_prepare(int id, dc_where where) { return dc_family_prepare(dc_self, id, where); }
bool $1_can_run(int id, const $1_args *args) { return dc_family_can_run(dc_self, id, args); }
dc_where $1_where(void) { return dc_family_where(dc_self); }

dc_status $1_scratch_bytes(int id, const $1_args *args, size_t *bytes)
{
    return dc_family_scratch_bytes(dc_self, id, args, bytes);
}

dc_status dc_function_of_$1(int id, const char *pass, void **function)
{
    return dc_family_function(dc_self, id, pass, function);
}
')

# _dc_shape: the parts of the manifest that apply to every variant and could change its speed.
m4_define(`_dc_shape',
`_dc_each(`macro', `_dc_of(`macro', `name'); ')m4_dnl
_dc_each(`arg', `_dc_of(`arg', `type') _dc_of(`arg', `access'); ')m4_dnl
_dc_each(`constant', `_dc_of(`constant', `text'); ')m4_dnl
_dc_each(`pass', `_dc_of(`pass', `block'); _dc_of(`pass', `grid') _dc_of(`pass', `cover'); m4_dnl
_dc_of(`pass', `shared'); ')_dc_get(`size')m4_dnl
_dc_if_set(`has attributes', `_dc_each(`pass', `; _dc_cluster; _dc_of(`pass', `cooperative'); m4_dnl
_dc_of(`pass', `dependent')')')m4_dnl
_dc_each(`derived', `; _dc_of(`derived', `type') _dc_of(`derived', `text')')m4_dnl
_dc_each(`tensor', `; _dc_tensor_text')m4_dnl
_dc_each(`arg', `_dc_each_stride(`; _dc_of(`dimension', `stride')')')m4_dnl
_dc_each(`arg', `_dc_if_has(`arg', `may overlap', `; overlap _dc_arg')')_dc_entries_shape()')

# The selector is compiled in only for messages about variants that are not built. A family that is
# built in full omits it, so that a change of VARIANTS does not recompile that family.
m4_define(`_dc_selector_for_messages',
`m4_ifelse(_dc_count(`selected'), _dc_count(`variant'), `', `m4_defn(`_dc_selector')')')

# _dc_if_sparse(THEN, ELSE): are so many variants left out that their launchers and names would be
# most of the library? They then share one launcher, and the runtime spells their names on demand.
m4_define(`_dc_if_sparse', `_dc_if(_dc_count(`variant') - _dc_count(`selected') > 1000, $@)')

m4_define(`_dc_emit_sparse_table',
`static dc_status dc_launch_unbuilt(const $1_args *args DC_UNUSED)
{
    return dc_family_refuse_unbuilt(dc_self);
}
_dc_each_selected(`DC_LAUNCHER($1_args, _dc_variant)
')
__extension__ dc_status (*const $1_kernels[$2_COUNT])(const $1_args *) = {
    dc_launch_$2_NONE,
m4_define(`_dc_next_id', `1')m4_dnl
_dc_each_selected(`_dc_emit_gap(_dc_variant)    dc_launch_`'_dc_variant,
')_dc_emit_gap(m4_incr(_dc_count(`variant')))};')

# _dc_emit_gap(ID): the launchers of the unbuilt variants just before ID.
m4_define(`_dc_emit_gap',
`_dc_if(_dc_next_id` < $1', `    [_dc_next_id ... m4_decr(`$1')] = dc_launch_unbuilt,
')m4_define(`_dc_next_id', m4_incr(`$1'))')

m4_define(`_dc_if_cells', `_dc_if(m4_len(_dc_get(`cells')), `$1')')

m4_define(`_dc_emit_conditions',
`static const char *const dc_requirements[] = {
_dc_each(`requirement', `    "_dc_of(`requirement', `condition')",
')};

static const dc_node dc_nodes[] = {
    {"", 0, 0, 0, 0},
_dc_get(`nodes')};

static const int dc_node_numbers[] = {
_dc_get(`numbers')    0};

static const dc_conditions dc_compiled_requirements = {
    dc_nodes, dc_node_numbers, (const int[]){_dc_get(`roots')0}};

')

m4_define(`_dc_emit_constant_getter',
`_dc_carrier(_dc_of(`constant', `type')) _dc_get(`name')_`'_dc_of(`constant', `name')_of(int id)
{
    switch (id) {
_dc_each_selected(`    case _dc_variant: return dc_get_`'_dc_constant`'_`'_dc_variant_symbol`'();
')    default: return (_dc_carrier(_dc_of(`constant', `type'))){0};
    }
}

')
