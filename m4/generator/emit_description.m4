# Writes dc/NAME/dc_description.c, which only libNAME.so has, and dc_types.inc, which
# dc_description.c includes once for each answer. diecast/description.h and
# diecast/generated/innards.h have the types that this code uses, and diecast/generated/types.h the
# macros.

# _dc_axes_in(TEXT), _dc_scalars_in(TEXT): the indices of the axes, or of the scalar arguments, that
# C TEXT names, each followed by a comma.
m4_define(`_dc_axes_in',
`_dc_each_named_in(`$1', `macro',
  `_dc_if_has(`macro', `axis', `m4_decr(_dc_of(`macro', `axis')), ')')')
m4_define(`_dc_scalars_in',
`_dc_each_named_in(_dc_without_members(`$1'), `arg',
  `_dc_if_array(`', `_dc_of(`arg', `operand'), ')')')

# _dc_without_sizeof(TEXT): C TEXT without sizeof and its operands, which are never evaluated.
m4_define(`_dc_without_sizeof', `_dc_rewrite(`$1', `\<sizeof[ (*]*\w+ *\[?', `1 ')')

# _dc_is_plain(TEXT): false if C TEXT has a call, a subscript, a division by a non-constant, or an
# operator that wraps around, such as % or &. To infer an argument, the runtime evaluates a length
# with trial values, which could crash on the first three.
m4_define(`_dc_is_plain', `m4_ifelse(_dc_hazards_in(`$1'), `', `true', `false')')
m4_define(`_dc_hazards_in',
`_dc_if_match(_dc_rewrite(_dc_rewrite(_dc_without_sizeof(`$1'), `/ *[1-9A-Z]', ` '),
  `\<\(min\|max\)\>', `+'), `[[/%&|^]\|->\|\w *(', `x')m4_dnl
_dc_each_named_in(`$1', `arg', `_dc_if_match(`$1', `/ *'_dc_of(`arg', `name')`\>', `x')')')

# _dc_binder_text: the expressions that the binder evaluates, each followed by a comma.
m4_define(`_dc_binder_text',
`_dc_each(`arg', `_dc_of(`arg', `length')`,'_dc_of(`arg', `strides')')m4_dnl
_dc_each(`precondition', `_dc_of(`precondition', `condition')`,'')m4_dnl
_dc_each(`pass', `_dc_of(`pass', `block')`,'_dc_of(`pass', `grid')`,'m4_dnl
_dc_of(`pass', `shared')`,'_dc_of(`pass', `cluster')`,'')m4_dnl
_dc_each(`derived', `_dc_of(`derived', `text')`,'')_dc_each(`tensor', `_dc_tensor_text`,'')m4_dnl
_dc_get(`size')`,'')

# _dc_dereferenced(TEXT): C TEXT without its words, except each one as in WORD[, WORD-> or *WORD.
m4_define(`_dc_dereferenced',
`_dc_rewrite(_dc_rewrite(_dc_rewrite(_dc_without_members(`,$1'),
  `\<\(\w+\) *\(\[\|->\)', ` @\1,'), `\([-(,+*/?:<>=&|!]\) *\* *\(\w\)', `\1@\2'),
  `\([^@A-Za-z0-9_]\)\w+', `\1')')

m4_define(`_dc_prepare_description',
`_dc_each_operand(`_dc_put(`arg', `operand', _dc_operand)')m4_dnl
_dc_each_named_in(_dc_dereferenced(_dc_without_sizeof(_dc_reach(_dc_binder_text))), `arg',
  `_dc_put(`arg', `read on host', `1')')m4_dnl
_dc_each_named_in(_dc_without_members(_dc_each_operand(`_dc_of(`arg', `length')`,'m4_dnl
_dc_of(`arg', `strides')')), `arg', `_dc_if_array(`', `_dc_put(`arg', `is extent', `1')')')')

m4_define(`_dc_emit_types',
`_dc_c_file(`dc/$1/dc_types.inc')
_dc_each_operand(`_dc_if_has(`arg', `number',
  `_dc_from_line(_dc_of(`arg', `number line'))
DC_CHECK_MADE_OF(_dc_of(`arg', `type'), _dc_of(`arg', `number'));
')')m4_dnl
static const dc_type DC_OWN(dc_types_)[] = {
_dc_each_operand(`_dc_from_line_of(`arg')
    DC_DESCRIBE_TYPE(_dc_of(`arg', `type'), m4_dnl
_dc_of(`arg', _dc_if_has(`arg', `number', `number', `type'))),
')    {0}};

#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
static const char *const DC_OWN(dc_dimensions_)[] = {
_dc_each_operand(`    _dc_if_array(`DC_EXPANDED_TEXT(_dc_each_in(`arg', `dimension',
  `(_dc_of(`dimension', `text')),'))', `NULL'),
')    NULL};
#pragma pop_macro("min")
#pragma pop_macro("max")

static dc_status DC_OWN(dc_length_)(dc_call *dc_this, int dc_which, int dc_which_part, m4_dnl
int64_t *dc_length)
{
    const $1_args *dc_args DC_UNUSED = dc_this->args;
_dc_each(`arg', `_dc_from_line_of(`arg')
    _dc_if_array(`_dc_bind_array (void)_dc_of(`arg', `name');', `_dc_bind_scalar')
')m4_dnl
    (void)dc_which_part;
    *dc_length = 0;
    switch (dc_which) {
_dc_each_operand(`_dc_if_array(`_dc_from_line_of(`arg')
    case _dc_operand: *dc_length = _dc_each_dimension(`_dc_choose_part(`0', `text')')m4_dnl
_dc_each_stride(`_dc_choose_part(_dc_of(`arg', `rank'), `stride')')m4_dnl
(int64_t)(_dc_of(`arg', `length')); break;
')')m4_dnl
    }
    return DC_OK;
}
')

# _dc_choose_part(SKIPPED, FIELD): the start of a conditional that gives a field of the current
# dimension. The parts with that field start after SKIPPED others.
m4_define(`_dc_choose_part',
`dc_which_part == m4_eval($1 + _dc_dimension + 1 - _dc_of(`arg', `first')) ? m4_dnl
(int64_t)(_dc_of(`dimension', `$2')) : ')

# _dc_describe_part(TEXT): the dc_part of a length, a dimension or a stride.
m4_define(`_dc_describe_part',
`{DC_TEXT(`$1'), (const int[]){_dc_scalars_in(_dc_reach(`$1'))-1}, m4_dnl
_dc_if_varies(`$1', `true', `false')}')

m4_define(`_dc_emit_description',
`_dc_prepare_description()_dc_c_file(`dc/$1/dc_description.c')
_dc_include_own_header()m4_dnl
#include "diecast/generated/innards.h"
#include "diecast/generated/types.h"

_dc_include_per_answer(`dc_types.inc')m4_dnl
static const dc_type *const dc_types[$2_COUNT] = _dc_answer_table(`dc_types_');

static dc_length_of *const dc_lengths[$2_COUNT] = _dc_answer_table(`dc_length_');

static const char *const *const dc_dimensions[$2_COUNT] = _dc_answer_table(`dc_dimensions_');

static const dc_axis dc_axes[] = {
_dc_each(`axis', `    {"_dc_of(`axis', `name')", _dc_of(`axis', `kind'), _dc_of(`axis', `size'),
     (const char *const[]){
_dc_each_value(`         "_dc_of(`value', `name')",
')    }},
')    {0}};

static const dc_argument dc_arguments[] = {
_dc_each_operand(`    {"_dc_of(`arg', `name')", DC_TEXT(_dc_of(`arg', `type')), m4_dnl
_dc_if_array(`DC_TEXT(_dc_of(`arg', `length')), _dc_of(`arg', `access')', `NULL, DC_IN'), m4_dnl
_dc_as_bool(`arg', `optional'), _dc_if_array(`_dc_of(`arg', `rank')', `0')},
')    {0}};

static const dc_member dc_members[] = {
_dc_each_operand(`    {DC_MEMBER_OF($1_args, _dc_of(`arg', `name')),
     (const int[]){_dc_axes_in(_dc_reach(_dc_of(`arg', `type')))-1},
     (const dc_part[]){_dc_describe_part(_dc_of(`arg', `length'))m4_dnl
_dc_each_dimension(`, _dc_describe_part(_dc_of(`dimension', `text'))')m4_dnl
_dc_each_stride(`, _dc_describe_part(_dc_of(`dimension', `stride'))')},
     _dc_is_plain(_dc_reach(_dc_of(`arg', `strides')_dc_of(`arg', `length'))), m4_dnl
_dc_if_array(`_dc_as_bool(`arg', `read on host')', `false')},
')    {0}};

extern const dc_family dc_family_of_$1;
extern const char *dc_names_of_$1[];
_dc_if_sparse(`
/* The description has the name of every id. */
__attribute__((constructor)) static void dc_spell_names(void)
{
    for (int dc_id = 1; dc_id < $2_COUNT; dc_id++)
        dc_names_of_$1[dc_id] = dc_family_name(&dc_family_of_$1, dc_id);
}
')m4_dnl

DC_API extern const dc_description dc_this_family;
const dc_description dc_this_family = {
    .version = DC_DESCRIPTION_VERSION,
    .count = $2_COUNT,
    .axis_count = _dc_count(`axis'),
    .argument_count = 0`'_dc_each_operand(` + 1'),
    .name = "$1",
    .variants = dc_names_of_$1,
    .axes = dc_axes,
    .arguments = dc_arguments,
    .types = dc_types,
    .error = dc_error,
    .read_term = dc_described_term,
    .plan = dc_request_plan,
    .convert = dc_request_convert,
    .launch = dc_request_launch,
    .sync = dc_request_sync,
    .innards = &(const dc_innards){&dc_family_of_$1, sizeof($1_args), dc_members, dc_lengths},
    .has_strides = (const bool[]){_dc_each_operand(`_dc_if_has(`arg', `strides', `true', `false'), ')false},
    .is_extent = (const bool[]){_dc_each_operand(`_dc_as_bool(`arg', `is extent'), ')false},
    .dimensions = dc_dimensions,
    .measure = dc_request_measure,
};
')
