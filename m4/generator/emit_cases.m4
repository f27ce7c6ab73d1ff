# Writes what checks a family: the table of its references, and its cases for the harness.
# diecast/generated/harness.h has the types that this code uses, and diecast/generated/cases.h the
# macros.

## dc/NAME/dc_references.c

m4_define(`_dc_emit_references',
`_dc_c_file(`dc/$1/dc_references.c')
_dc_include_own_header()m4_dnl
#include "diecast/generated/family.h"

extern const dc_family dc_family_of_$1;
_dc_each(`answer', `dc_cpu_entry dc_reference_`'_dc_of(`answer', `symbol');
')
dc_cpu_entry *const dc_references_of_$1[$2_COUNT] = _dc_answer_table(`dc_reference_');

dc_status $1_reference(int id, const $1_args *args)
{
    return dc_family_reference(&dc_family_of_$1, id, args, dc_references_of_$1);
}
')

## dc/NAME/dc_cases.c, which includes dc_case.inc once for each answer, under its macros

m4_define(`_dc_emit_cases',
`_dc_c_file(`dc/$1/dc_cases.c')
_dc_include_own_header()m4_dnl
#include "diecast/generated/cases.h"

_dc_include_per_answer(`dc_case.inc')m4_dnl
static dc_set_up *const dc_set_ups[$2_COUNT] = {
    NULL,
_dc_each(`answer', `    [_dc_of(`answer', `variant')] = dc_set_up_`'_dc_of(`answer', `symbol'),
')};

static const dc_case dc_case_list[] = {
_dc_each(`case', `    {"_dc_of(`case', `name')", _dc_of(`case', `timed'), m4_dnl
(const char *const[]){_dc_each(`arg', `_dc_if_array(`', `_dc_if_has(`arg', `is stride', `',
  `_dc_if_omitted(`"_dc_of(`arg', `name')", ')')')')NULL}, m4_dnl
_dc_if_has(`case', `trusted', `_dc_at(`value', _dc_get(`word:'_dc_of(`case', `trusted')),
  `"_dc_of(`value', `name')"')', `NULL')},
')    {0}};

#if DC_WITH_CPU
_dc_each_cpu_kernel(`extern const dc_tracked_code dc_tracked_`'_dc_variant_symbol;
')#endif
static const dc_tracked_code *const dc_tracked_codes[$2_COUNT] = {
    NULL,
#if DC_WITH_CPU
_dc_each_cpu_kernel(`    [_dc_variant] = &dc_tracked_`'_dc_variant_symbol,
')#endif
};

extern const dc_family dc_family_of_$1;
extern dc_cpu_entry *const dc_references_of_$1[];
extern const char dc_facts_of_$1[];

dc_tested_family dc_tested_family_of_$1 = {
    .family = &dc_family_of_$1,
    .manifest = "_dc_get(`manifest')",
    .args_size = sizeof($1_args),
    .array_count = 0`'_dc_each(`arg', `_dc_if_array(` + 1')'),
    .cases = dc_case_list,
    .set_ups = dc_set_ups,
    .references = _dc_if_set(`reference', `dc_references_of_$1', `NULL'),
    .unit = "_dc_if_set(`unit', `_dc_get(`unit')', `items')",
    .baseline_for = "_dc_get(`rival')",
    .tracked = dc_tracked_codes,
    .racy = (const char *const[]){_dc_get(`racy')NULL},
    .statements = (const char *const[]){_dc_each(`statement', `
        DC_TEXT(_dc_of(`statement', `text')),') NULL},
    .facts = _dc_if_set(`has tune', `dc_facts_of_$1', `NULL'),
};
')

# _dc_if_omitted(THEN): expand THEN if the current case does not set the current argument.
m4_define(`_dc_if_omitted', `_dc_if_set(`set:'_dc_case`:'_dc_of(`arg', `name'), `', `$1')')

m4_define(`_dc_emit_set_up',
`_dc_c_file(`dc/$1/dc_case.inc')
_dc_if_set(`hooks', `dc_hooks DC_OWN(dc_hooks_)(void);
')m4_dnl
static void DC_OWN(dc_set_up_)(dc_problem *dc_this, dc_backend dc_case_backend DC_UNUSED)
{
    $1_args *dc_args DC_UNUSED = dc_this->args;
    dc_array_spec *dc_next = dc_this->specs;
_dc_each(`arg', `_dc_if_array(`', `_dc_from_line_of(`arg')
    DC_SHOW(_dc_of(`arg', `name'), dc_args->_dc_of(`arg', `name'));
')')m4_dnl
    switch (dc_this->index) {
_dc_each(`case', `_dc_emit_case')m4_dnl
    default: break;
    }
_dc_each(`arg', `_dc_if_array(`_dc_if_scratch(`_dc_from_line_of(`arg')
    dc_next++->number = DC_NUMBER_IN(_dc_of(`arg', `type'));
', `_dc_emit_form(`$1', _dc_of(`arg', `name'))')')')m4_dnl
_dc_map(`_dc_emit_measure', `tolerance', `work', `bytes')m4_dnl
_dc_if_set(`l2', `    dc_this->uses_l2 = true;
')_dc_if_set(`hooks', `    dc_this->hooks = DC_OWN(dc_hooks_)();
')m4_dnl
    (void)dc_next;
}
')

m4_define(`_dc_emit_case',
`    case m4_decr(_dc_case):
_dc_each_in(`case', `setting', `_dc_from_line_of(`setting')
        _dc_emit_setting(_dc_of(`setting', `arg'))
')m4_dnl
_dc_if_set(`has strides', `_dc_emit_omitted_strides()')m4_dnl
_dc_if_has(`case', `condition', `_dc_from_line(_dc_of(`case', `condition line'))
        DC_ONLY_IF((_dc_of(`case', `condition')));
')m4_dnl
        break;
')

# _dc_emit_omitted_strides: give each stride that the current case omits a value that clears the
# known strides, and then those of the later dimensions. A CHECK_CASE gets gaps, which differ from
# array to array. A stride that arrays share gets its largest value, hence the second round.
m4_define(`_dc_emit_omitted_strides',
`        for (int dc_round = 0; dc_round < 2; dc_round++) {
_dc_each(`arg', `_dc_if_has(`arg', `strides', `_dc_from_line(_dc_of(`arg', `strides line'))
            { int64_t dc_reach DC_UNUSED = 1; m4_dnl
_dc_each_stride(`_dc_if_stride_is_open(`', `_dc_emit_reach()')')m4_dnl
_dc_for(`_dc_from_end', `1', _dc_of(`arg', `rank'), `_dc_at(`dimension',
  m4_eval(_dc_of(`arg', `last') + 1 - _dc_from_end),
  `_dc_if_stride_is_open(`_dc_emit_stride(_dc_gap)_dc_emit_reach()')')')}
')')        }
')
m4_define(`_dc_if_stride_is_open',
`m4_ifelse(_dc_each_named_in(_dc_of(`dimension', `stride'), `arg',
  `_dc_if_has(`arg', `is stride', `_dc_if_omitted(`x')')'), `', `$2', `$1')')
m4_define(`_dc_gap',
`m4_ifelse(_dc_of(`case', `timed'), `true', `0', `m4_eval(1 + _dc_of(`arg', `array'))')')
m4_define(`_dc_emit_stride', `_dc_at_stride(`DC_RAISE_STRIDE(_dc_of(`arg', `name'), $1); ')')
m4_define(`_dc_emit_reach',
`DC_REACH_OVER((_dc_of(`dimension', `text')), (_dc_of(`dimension', `stride'))); ')

# _dc_emit_setting(ARGUMENT): later values may use the argument, so its name is brought up to date.
m4_define(`_dc_emit_setting',
`_dc_at_named(`arg', `$1', `_dc_if_array(
  `dc_next[_dc_of(`arg', `array')].is_absent = true;',
  `dc_args->_dc_of(`setting', `target') = (_dc_of(`setting', `value')); m4_dnl
_dc_question_division(_dc_of(`setting', `target'), _dc_of(`setting', `value'))m4_dnl
_dc_of(`arg', `name') = dc_args->_dc_of(`arg', `name');')')')

# _dc_question_division(TARGET, VALUE): if VALUE is plain arithmetic with a division, C that computes
# it again with divisions of reals. A parenthesis after a word would be a call.
m4_define(`_dc_question_division',
`_dc_if_match(`$2', `^[-+*() .A-Za-z0-9_]*/[-+*/() .A-Za-z0-9_]*$', `_dc_if_match(`$2', `\w *(', `',
  `DC_QUESTION_DIVISION(dc_args->`$1', (_dc_rewrite(`$2', `/', ` * 1.0 /')), "`$1 = $2'"); ')')')

# _dc_emit_form(FAMILY, ARRAY): C that tells the harness how to fill and compare the current array.
m4_define(`_dc_emit_form',
`_dc_if_has(`arg', `range', `_dc_from_line(_dc_of(`arg', `range line'))
    DC_RANGE(dc_next, _dc_of(`arg', `range'));
')m4_dnl
_dc_if_has(`arg', `number', `_dc_from_line(_dc_of(`arg', `number line'))
    DC_MADE_OF(dc_next, _dc_of(`arg', `type'), _dc_of(`arg', `number'));',
  `_dc_from_line_of(`arg')
    dc_next->number = DC_NUMBER_IN(_dc_of(`arg', `type'));')
_dc_if_has(`arg', `unordered', `    dc_next->is_unordered = true;
')m4_dnl
    dc_next->alignment = _Alignof(_dc_of(`arg', `type'));
    dc_next->length = DC_TEXT(_dc_of(`arg', `length'));
    dc_next++->offset = offsetof(`$1_args, $2');
')

m4_define(`_dc_emit_measure',
`_dc_if_set(`$1', `_dc_from_line(_dc_get(`$1 line'))
    dc_this->$1 = (dc_optional_number){true, (double)(_dc_get(`$1'))};
')')

## dc/dc_families.c

m4_define(`_dc_emit_family_list',
`_dc_file(`dc/dc_families.c')/* Generated by Diecast from the manifests. */
#include "diecast/generated/harness.h"

_dc_each_family(`extern dc_tested_family dc_tested_family_of_`'_dc_get(`name');
')
const char dc_named_archs[] = DC_NAMED_ARCHS;

dc_tested_family *const dc_tested_families[] = m4_dnl
{_dc_each_family(`&dc_tested_family_of_`'_dc_get(`name'), ')NULL};
')
