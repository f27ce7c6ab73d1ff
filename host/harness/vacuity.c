#include "vacuity.h"

#include <ctype.h>
#include <string.h>

#include "compare.h"
#include "inputs.h"
#include "numbers.h"
#include "reference.h"
#include "verdicts.h"

enum { FIRST_ELEMENTS = 256 };

static bool is_zero(const array *of, const unsigned char *element)
{
    for (size_t part = 0; part < of->element_size; part += (size_t)of->spec.number.size)
        if (of->spec.number.kind == DC_NOT_A_NUMBER ||
            read_number(of->spec.number, element + part) != 0)
            return false;
    return true;
}

/* 0 and -0 count as equal, since a product with a factor of 0 gives either. */
static bool are_equal(const array *of, const unsigned char *a, const unsigned char *b)
{
    return memcmp(a, b, of->element_size) == 0 || (is_zero(of, a) && is_zero(of, b));
}

/* Whether an output would pass if it held these values. Most that would not are found out by their
 * first elements. */
static bool would_pass(const trial *data, int index, unsigned char *values, unsigned char *answers)
{
    array of = data->arrays[index];
    trial alone = *data;
    alone.arrays = &of;
    alone.count = 1;
    const size_t first_bytes = FIRST_ELEMENTS * of.element_size, all_bytes = of.bytes;
    const outcome actual = {&values, .poison = POISON};
    const outcome expected = {&answers, .poison = REFERENCE_POISON};
    double error = 0;
    size_t compared = 0;
    dc_message reason = {0};
    of.bytes = first_bytes < all_bytes ? first_bytes : all_bytes;
    if (!compare_outcomes(&alone, &actual, &expected, &error, &compared, &reason))
        return false;
    of.bytes = all_bytes;
    return compare_outcomes(&alone, &actual, &expected, &error, &compared, &reason);
}

/* Returns the element that all the written elements equal, or NULL. A single element counts only if
 * it is 0. */
static const unsigned char *common_value(const array *of, const unsigned char *values)
{
    const unsigned char *first = NULL;
    size_t count = 0;
    for (const unsigned char *at = values; at < values + of->bytes; at += of->element_size) {
        if (of->is_gap && of->is_gap[(size_t)(at - values) / of->element_size])
            continue;
        if (of->access == DC_OUT && of->spec.number.size > 1 &&
            is_poison(of->spec.number, REFERENCE_POISON, at))
            continue;
        first = count++ ? first : at;
        if (!are_equal(of, first, at))
            return NULL;
    }
    return count > 1 || (first && is_zero(of, first)) ? first : NULL;
}

/* A kernel may be meant to give one value throughout, as when it spreads a sum, or fills an array
 * with an argument. The value then is not 0, and depends on the inputs if there are any. */
static bool is_meant_alike(group *self, int index, const unsigned char *value)
{
    const trial *data = &self->data;
    bool has_inputs = false, differs = false;
    for (int i = 0; i < data->count; i++)
        has_inputs |=
            data->arrays[i].access & DC_IN && data->arrays[i].initial && data->arrays[i].bytes > 0;
    if (is_zero(&data->arrays[index], value) || !has_inputs || !data->tested->references ||
        data->tested->cases[data->problem.index].trusted)
        return !is_zero(&data->arrays[index], value);

    job same = self->all->jobs[self->first];
    trial other = {0};
    outcome answers = {0};
    same.id = data->id;
    if (open_trial(&other, &same, data->seed + 1) == DC_OK && make_inputs(&other) == DC_OK &&
        compute_expected(&other, &answers) == DC_OK && answers.arrays) {
        const unsigned char *again = common_value(&other.arrays[index], answers.arrays[index]);
        differs = !again || !are_equal(&data->arrays[index], value, again);
    }
    close_outcome(&other, &answers);
    close_trial(&other);
    return differs;
}

static vacuity judge_output(group *self, int index, unsigned char *values, const char **input)
{
    const trial *data = &self->data;
    const array *of = &data->arrays[index];
    if (of->access == DC_INOUT && would_pass(data, index, of->initial, values))
        return LEFT_UNCHANGED;
    const unsigned char *value = common_value(of, values);
    if (value && !is_meant_alike(self, index, value))
        return ALL_ALIKE;
    for (const array *from = data->arrays; from < data->arrays + data->count; from++) {
        if (from->access & DC_IN && from->initial && from->bytes == of->bytes &&
            of->bytes > of->element_size && would_pass(data, index, from->initial, values)) {
            *input = from->name;
            return EQUAL_TO_INPUT;
        }
    }
    return NOT_VACUOUS;
}

/* A case is vacuous if every output is. */
static void judge_outputs(group *self, const outcome *expected)
{
    vacuity found = NOT_VACUOUS;
    const char *output = NULL, *input = NULL;
    for (int i = self->data.count - 1; i >= 0; i--) {
        if (!expected->arrays[i] || self->data.arrays[i].bytes == 0)
            continue;
        output = self->data.arrays[i].name;
        found = judge_output(self, i, expected->arrays[i], &input);
        if (found == NOT_VACUOUS)
            return;
    }
    for (job *one = self->all->jobs + self->first; one < self->all->jobs + self->end; one++) {
        one->vacuity = found;
        one->has_doubtful_scalar =
            *one->tested->cases[one->case_index].omitted || self->data.problem.truncated_setting;
        one->vacuous_output = output;
        one->equal_input = input;
    }
}

static bool is_in_word(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[strlen(word)]))
            return true;
    return false;
}

/* An array that is empty for any other reason is taken to be empty on purpose. */
static void question_empty_inputs(const group *self, const dc_case *given)
{
    const trial *data = &self->data;
    for (const array *of = data->arrays; of < data->arrays + data->count; of++)
        for (const char *const *name = given->omitted; *name; name++)
            if (of->access & DC_IN && of->bytes == 0 && !of->spec.is_absent &&
                has_word(of->spec.length, *name))
                warn_of_job(
                    self->all, self->first,
                    "%s is empty in the case %s, which leaves %s at 0; set it, if only to 0",
                    of->name, given->name, *name);
}

void judge_case(group *self, const outcome *expected)
{
    const dc_problem *problem = &self->data.problem;
    const dc_case *given = &self->data.tested->cases[problem->index];
    if (given->is_timed)
        question_empty_inputs(self, given);
    if (problem->truncated_setting)
        warn_of_job(self->all, self->first,
                    "the case %s has %s, which divides integers and drops the fraction; "
                    "write a real number, as in 1.0 / 2",
                    given->name, problem->truncated_setting);
    announce_preparing(self, self->first, "the reference");
    if (expected && expected->sample_count == 0)
        judge_outputs(self, expected);
}
