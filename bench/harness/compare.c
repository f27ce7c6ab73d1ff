/* Judges the outputs of a launch. Every test is written so that a NaN fails it. */
#include <math.h>
#include <string.h>

#include "trial.h"

/* One array of two outcomes, and the tallies of a walk through it. */
typedef struct {
    const array *of;
    const unsigned char *got, *wanted;
    double tolerance;
    size_t count, wrong_count, first_wrong, furthest;
    double weight, magnitude, power, error_power, worst, widest_gap;
} tally;

void append_element(dc_message *message, const array *of, ptrdiff_t offset, const void *value)
{
    const ptrdiff_t size = (ptrdiff_t)of->element_size, within = (offset % size + size) % size;
    if (of->form.number.size < size)
        dc_append(message, "part %td of ", within / of->form.number.size);
    dc_append(message, "%s[%td]", of->name, (offset - within) / size);
    if (value) {
        dc_append(message, " is ");
        append_number(message, of->form.number, value);
    }
}

static void append_wanted(dc_message *message, const outcome *wanted, int index, const array *of,
                          size_t offset)
{
    const unsigned char *value = wanted->arrays[index] + offset;
    if (wanted->source)
        dc_append(message, ", and its sibling %s on %s ", name_of(wanted->source),
                  wanted->source->place.name);
    else
        dc_append(message, ", and the reference ");
    if (of->access == DC_OUT && is_poison(of->form.number, value)) {
        dc_append(message, "leaves it unwritten");
    } else {
        dc_append(message, "has ");
        append_number(message, of->form.number, value);
    }
}

/* A narrow integer may equal the poison by right, so only a comparison can tell. */
static bool is_unwritten(const array *of, const unsigned char *got, const unsigned char *wanted)
{
    const dc_number number = of->form.number;
    if (of->access != DC_OUT || !is_poison(number, got))
        return false;
    return wanted ? !is_poison(number, wanted) : is_real(number) || number.size >= 4;
}

static bool screen_array(const array *of, int index, const outcome *got, const outcome *wanted,
                         dc_message *problem)
{
    const dc_number number = of->form.number;
    for (size_t offset = 0; offset < of->bytes; offset += (size_t)number.size) {
        const unsigned char *value = got->arrays[index] + offset;
        const unsigned char *right = wanted ? wanted->arrays[index] + offset : NULL;
        const bool is_missing = is_unwritten(of, value, right);
        const bool is_nan = is_real(number) && isnan(read_real(number, value)) &&
                            !(of->access == DC_OUT && is_poison(number, value));
        if (!is_missing && !is_nan)
            continue;

        append_element(problem, of, (ptrdiff_t)offset, NULL);
        dc_append(problem, is_missing ? " was not written" : " is NaN");
        if (wanted)
            append_wanted(problem, wanted, index, of, offset);
        if (is_missing && !wanted)
            dc_append(problem, "; if that is meant, declare %s with INOUT", of->name);
        else if (is_nan && right && isnan(read_real(number, right)))
            dc_append(problem, "; NaN always fails, so narrow the inputs with RANDOM");
        return false;
    }
    return true;
}

bool screen(const trial *data, const outcome *got, const outcome *wanted, dc_message *problem)
{
    if (wanted && wanted->sample_count > 0)
        wanted = NULL;
    for (int i = 0; i < data->count; i++)
        if (got->arrays[i] && !screen_array(&data->arrays[i], i, got, wanted, problem))
            return false;
    return true;
}

static void measure_number(tally *sums, size_t offset, double weight)
{
    const double right = read_real(sums->of->form.number, sums->wanted + offset);
    if (isfinite(right)) {
        sums->weight += weight;
        sums->magnitude += weight * fabs(right);
        sums->power += weight * right * right;
    }
}

/* An error is relative to the wanted number, but to no less than the array's mean magnitude: where
 * terms cancel, their rounding does not. */
static void compare_number(tally *sums, size_t offset, double weight)
{
    const dc_number number = sums->of->form.number;
    const unsigned char *got = sums->got + offset, *wanted = sums->wanted + offset;
    if (sums->of->access == DC_OUT && is_poison(number, got) && is_poison(number, wanted))
        return;

    double error = 0, gap = 0;
    if (is_real(number)) {
        const double value = read_real(number, got), right = read_real(number, wanted);
        const double mean = sums->magnitude / sums->weight;
        gap = value == right ? 0 : fabs(value - right);
        error = gap == 0 ? 0 : gap / (mean > fabs(right) ? mean : fabs(right));
    } else if (memcmp(got, wanted, (size_t)number.size) != 0) {
        error = INFINITY;
    }
    if (isnan(error))
        error = gap = INFINITY;

    sums->count++;
    sums->error_power += weight * gap * gap;
    sums->worst = error > sums->worst ? error : sums->worst;
    if (gap > sums->widest_gap) {
        sums->widest_gap = gap;
        sums->furthest = offset;
    }
    if (!(error <= sums->tolerance) && sums->wrong_count++ == 0)
        sums->first_wrong = offset;
}

static void walk(tally *sums, const outcome *wanted, int index,
                 void (*visit)(tally *, size_t, double))
{
    const size_t step = (size_t)sums->of->form.number.size;
    for (size_t offset = 0; wanted->sample_count == 0 && offset < sums->of->bytes; offset += step)
        visit(sums, offset, 1);
    for (size_t s = 0; s < wanted->sample_count; s++) {
        const sample *one = &wanted->samples[s];
        for (size_t part = 0; one->array == index && part < sums->of->element_size; part += step)
            visit(sums, one->offset + part, one->weight);
    }
}

static void explain(const tally *sums, const outcome *wanted, int index, bool uses_l2,
                    dc_message *problem)
{
    const array *of = sums->of;
    const size_t offset = uses_l2 ? sums->furthest : sums->first_wrong;
    append_element(problem, of, (ptrdiff_t)offset, sums->got + offset);
    append_wanted(problem, wanted, index, of, offset);
    if (uses_l2)
        dc_append(problem, "; that is the widest gap, and the L2 error is %.2g", sums->worst);
    else
        dc_append(problem, "; %zu of %zu differ", sums->wrong_count, sums->count);
    if (is_real(of->form.number) && !uses_l2)
        dc_append(problem, ", with errors up to %.2g", sums->worst);
    if (is_real(of->form.number))
        dc_append(problem, " where TOLERANCE is %.2g", sums->tolerance);
    if (of->form.number.kind == DC_NOT_A_NUMBER)
        dc_append(problem, "; structs must match byte for byte unless there is a MADE_OF");
}

bool compare(const trial *data, const outcome *got, const outcome *wanted, double *error,
             size_t *compared, dc_message *problem)
{
    const dc_measure tolerance = data->problem.tolerance;
    *error = 0;
    *compared = 0;
    for (int i = 0; i < data->count; i++) {
        const array *of = &data->arrays[i];
        const bool is_rounded = is_real(of->form.number);
        const bool uses_l2 = is_rounded && data->problem.uses_l2;
        tally sums = {.of = of, .got = got->arrays[i], .wanted = wanted->arrays[i]};
        if (!sums.got)
            continue;
        if (is_rounded) {
            sums.tolerance =
                tolerance.is_given ? tolerance.value : default_tolerance(of->form.number);
            walk(&sums, wanted, i, measure_number);
        }
        walk(&sums, wanted, i, compare_number);

        if (uses_l2)
            sums.worst = sums.error_power == 0 ? 0 : sqrt(sums.error_power / sums.power);
        *error = sums.worst <= *error ? *error : sums.worst;
        *compared += sums.count;
        if (uses_l2 ? !(sums.worst <= sums.tolerance) : sums.wrong_count > 0) {
            explain(&sums, wanted, i, uses_l2, problem);
            return false;
        }
    }
    return true;
}
