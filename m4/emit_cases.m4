# Writes what checks a family: the table of its references, and its cases for the harness.
# diecast/harness.h has the types that this code uses, and diecast/cases.h the macros.

## Answers. TUNE siblings have one answer, and share the reference, cases and hooks of the first
## that is selected. An answer record has: name, symbol and variant.

m4_define(`_dc_gather_answers',
`m4_define(`_dc_answer_key', ``answer of''_dc_each(`axis',
  `m4_ifelse(_dc_of(`axis', `kind'), `DC_TUNE', `', ``:_dc_choice_on('_dc_axis`)'')'))m4_dnl
_dc_each_selected(`_dc_find_answer(_dc_answer_key)')')
m4_define(`_dc_find_answer',
`_dc_if_set(`$1', `', `_dc_set(`$1', _dc_variant_symbol)m4_dnl
_dc_add(`answer', `name', _dc_of(`variant', `name'), `symbol', _dc_variant_symbol,
  `variant', _dc_variant)')m4_dnl
_dc_put(`variant', `answer', _dc_get(`$1'))')

## dc/NAME/dc_references.c

m4_define(`_dc_emit_references',
`_dc_if_set(`reference', `_dc_emit_references_of(_dc_get(`name'))')')
m4_define(`_dc_emit_references_of',
`_dc_c_file(`dc/$1/dc_references.c')
#include "$1.h"
#include "diecast/family.h"

extern const dc_family dc_family_of_$1;
_dc_each(`answer', `dc_cpu_entry dc_reference_`'_dc_of(`answer', `symbol');
')
dc_cpu_entry *const dc_references_of_$1[_dc_get(`NAME')_COUNT] = {
    NULL,
_dc_each_selected(`    [_dc_variant] = dc_reference_`'_dc_of(`variant', `answer'),
')};

dc_status $1_reference(int id, const $1_args *args)
{
    return dc_family_reference(&dc_family_of_$1, id, args, dc_references_of_$1);
}
')

## dc/NAME/dc_cases.c, which includes dc_case.inc once for each answer, under its macros

m4_define(`_dc_emit_cases', `_dc_emit_set_up(_dc_get(`name'))_dc_emit_cases_of(_dc_get(`name'))')
m4_define(`_dc_emit_cases_of',
`_dc_c_file(`dc/$1/dc_cases.c')
#include "$1.h"
#include "diecast/cases.h"

m4_define(`_dc_ending', _dc_undefine_macros)m4_dnl
_dc_each(`answer', `#define DC_SYMBOL _dc_of(`answer', `symbol')
_dc_at(`variant', _dc_of(`answer', `variant'), `_dc_define_macros')#include "dc_case.inc"
m4_defn(`_dc_ending')
')m4_dnl
static dc_set_up *const dc_set_ups[_dc_get(`NAME')_COUNT] = {
    NULL,
_dc_each(`answer', `    [_dc_of(`answer', `variant')] = dc_set_up_`'_dc_of(`answer', `symbol'),
')};

static const dc_case dc_case_list[] = {
_dc_each(`case', `    {"_dc_of(`case', `name')", _dc_of(`case', `timed')},
')    {0}};

extern const dc_family dc_family_of_$1;
extern dc_cpu_entry *const dc_references_of_$1[];

const dc_subject dc_subject_of_$1 = {
    .family = &dc_family_of_$1,
    .manifest = "_dc_get(`manifest')",
    .args_size = sizeof($1_args),
    .array_count = 0`'_dc_each(`arg', `_dc_if_array(` + 1')'),
    .cases = dc_case_list,
    .set_ups = dc_set_ups,
    .references = _dc_if_set(`reference', `dc_references_of_$1', `NULL'),
    .unit = "_dc_if_set(`unit', `_dc_get(`unit')', `items')",
    .baseline_for = "_dc_get(`rival')",
};
')

m4_define(`_dc_emit_set_up',
`_dc_c_file(`dc/$1/dc_case.inc')
_dc_if_set(`hooks', `dc_hooks DC_OWN(dc_hooks_)(void);
')m4_dnl
static void DC_OWN(dc_set_up_)(dc_problem *dc_this, dc_backend dc_place DC_UNUSED)
{
    $1_args *dc_args DC_UNUSED = dc_this->args;
    dc_form *dc_next = dc_this->forms;
_dc_each(`arg', `_dc_if_array(`', `_dc_from_line(_dc_of(`arg', `line'))
    DC_SHOW(_dc_of(`arg', `name'), dc_args->_dc_of(`arg', `name'));
')')m4_dnl
    switch (dc_this->index) {
_dc_each(`case', `_dc_emit_case')m4_dnl
    default: break;
    }
_dc_each(`arg', `_dc_if_array(`_dc_if_scratch(`    dc_next++;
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
_dc_for(`_dc_setting', _dc_of(`case', `first'), _dc_of(`case', `last'),
  `_dc_from_line(_dc_of(`setting', `line'))
        _dc_emit_setting_of(_dc_of(`setting', `arg'))
')m4_dnl
m4_ifelse(_dc_of(`case', `condition'), `', `', `_dc_from_line(_dc_of(`case', `condition line'))
        DC_ONLY_IF((_dc_of(`case', `condition')));
')m4_dnl
        break;
')

# Later values may use the argument, so its name is brought up to date.
m4_define(`_dc_emit_setting_of',
`_dc_at(`arg', _dc_get(`arg named:$1'), `_dc_if_array(
  `dc_next[0`'_dc_for(`_dc_arg', `1', m4_decr(_dc_arg), `_dc_if_array(` + 1')')].is_absent = true;',
  `dc_args->_dc_of(`setting', `target') = (_dc_of(`setting', `value')); m4_dnl
_dc_of(`arg', `name') = dc_args->_dc_of(`arg', `name');')')')

m4_define(`_dc_emit_form',
`m4_ifelse(_dc_of(`arg', `range'), `', `', `_dc_from_line(_dc_of(`arg', `range line'))
    DC_RANGE(dc_next, _dc_of(`arg', `range'));
')m4_dnl
m4_ifelse(_dc_of(`arg', `number'), `', `_dc_from_line(_dc_of(`arg', `line'))
    dc_next->number = DC_NUMBER_IN(_dc_of(`arg', `type'));',
  `_dc_from_line(_dc_of(`arg', `number line'))
    DC_MADE_OF(dc_next, _dc_of(`arg', `type'), _dc_of(`arg', `number'));')
m4_ifelse(_dc_of(`arg', `unordered'), `', `', `    dc_next->is_unordered = true;
')m4_dnl
    dc_next++->offset = offsetof(`$1_args, $2');
')

m4_define(`_dc_emit_measure',
`_dc_if_set(`$1', `_dc_from_line(_dc_get(`$1 line'))
    dc_this->$1 = (dc_measure){true, (double)(_dc_get(`$1'))};
')')

## dc/dc_families.c

m4_define(`_dc_emit_family_list',
`_dc_file(`dc/dc_families.c')/* Generated by Diecast from the manifests. */
#include "diecast/harness.h"

_dc_each_family(`extern const dc_subject dc_subject_of_`'_dc_get(`name');
')
const dc_subject *const dc_subjects[] = {_dc_each_family(`&dc_subject_of_`'_dc_get(`name'), ')NULL};
')
