#include "compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "diecast/generated/harness.h"
#include "job.h"
#include "numbers.h"

enum { EXPONENTS = 2048, EXPONENT_BIAS = 1023, FRACTION_BITS = 52 };

static const char sources_of_nan[] =
    "; look for invalid arithmetic (RANDOM narrows the inputs), or for a read of poison: OUT or "
    "SCRATCH before it is written, or past the end of an IN array (SANITIZE=1 finds those)";

/* One array of two outcomes, and the tallies of a walk through it. */
typedef struct {
    const array *of;
    int index;
    const outcome *got, *wanted;
    double tolerance, typical;
    size_t count, wrong_count, first_wrong, furthest;
    double power, error_power, worst, widest_gap;
    double *by_exponent; /* the weight of the wanted numbers of each magnitude */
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
    if (of->access == DC_OUT && is_poison(of->form.number, wanted->poison, value)) {
        dc_append(message, "leaves it unwritten");
    } else {
        dc_append(message, "has ");
        append_number(message, of->form.number, value);
    }
}

/* What qsort's comparison needs. */
static struct {
    const array *of;
    poison poison;
} sorting;

static int compare_elements(const void *first, const void *second)
{
    const dc_number number = sorting.of->form.number;
    const unsigned char *a = first, *b = second;
    int order = is_poison(number, sorting.poison, a) - is_poison(number, sorting.poison, b);
    if (number.kind == DC_NOT_A_NUMBER)
        return order ? order : memcmp(a, b, sorting.of->element_size);
    for (size_t part = 0; !order && part < sorting.of->element_size; part += (size_t)number.size) {
        const long double x = read_number(number, a + part), y = read_number(number, b + part);
        order = isnan(x) || isnan(y) ? !isnan(y) - !isnan(x) : (x > y) - (x < y);
    }
    return order;
}

void sort_unordered(const trial *data, const outcome *result)
{
    sorting.poison = result->poison;
    for (int i = 0; i < data->count; i++) {
        const array *of = sorting.of = &data->arrays[i];
        if (of->form.is_unordered && result->arrays[i])
            qsort(result->arrays[i], of->bytes / of->element_size, of->element_size,
                  compare_elements);
    }
}

static bool is_left_alone(const array *of, const outcome *result, int index, size_t offset)
{
    return of->access == DC_OUT &&
           is_poison(of->form.number, result->poison, result->arrays[index] + offset);
}

static bool is_nan(const array *of, const outcome *result, int index, size_t offset)
{
    return is_real(of->form.number) &&
           isnan(read_real(of->form.number, result->arrays[index] + offset)) &&
           !is_left_alone(of, result, index, offset);
}

dc_status refuse_nan(const trial *data, const outcome *wanted)
{
    for (int i = 0; i < data->count; i++) {
        const array *of = &data->arrays[i];
        for (size_t offset = 0; wanted->arrays[i] && offset < of->bytes;
             offset += (size_t)of->form.number.size) {
            if (is_nan(of, wanted, i, offset)) {
                dc_message element = {0};
                append_element(&element, of, (ptrdiff_t)offset, NULL);
                return dc_fail(DC_BAD_ARGUMENTS, "the reference gives NaN for %s%s", element.text,
                               sources_of_nan);
            }
        }
    }
    return DC_OK;
}

/* A narrow integer may equal the poison by right, so it is left to the comparison. */
static bool is_missing(const tally *pair, size_t offset)
{
    const array *of = pair->of;
    if (!is_left_alone(of, pair->got, pair->index, offset) ||
        (!is_real(of->form.number) && of->form.number.size < 4))
        return false;
    return !pair->wanted || !is_left_alone(of, pair->wanted, pair->index, offset);
}

static void explain_gaps(const tally *pair, size_t first, dc_message *problem)
{
    const array *of = pair->of;
    size_t count = 0;
    for (size_t offset = first; offset < of->bytes; offset += (size_t)of->form.number.size)
        count += is_missing(pair, offset);
    dc_append(problem, " was not written");
    if (pair->wanted)
        append_wanted(problem, pair->wanted, pair->index, of, first);
    dc_append(problem, "; %zu of %zu are missing: check the bounds and the geometry", count,
              of->bytes / (size_t)of->form.number.size);
    if (!pair->wanted)
        dc_append(problem, ", or if that is meant, declare %s with INOUT", of->name);
}

static bool screen_array(const tally *pair, bool must_be_finite, dc_message *problem)
{
    const array *of = pair->of;
    const dc_number number = of->form.number;
    for (size_t offset = 0; offset < of->bytes; offset += (size_t)number.size) {
        const unsigned char *value = pair->got->arrays[pair->index] + offset;
        if (is_missing(pair, offset)) {
            append_element(problem, of, (ptrdiff_t)offset, NULL);
            explain_gaps(pair, offset, problem);
        } else if (is_nan(of, pair->got, pair->index, offset)) {
            append_element(problem, of, (ptrdiff_t)offset, NULL);
            dc_append(problem, " is NaN");
            if (pair->wanted)
                append_wanted(problem, pair->wanted, pair->index, of, offset);
            dc_append(problem, "%s", sources_of_nan);
        } else if (must_be_finite && is_real(number) && isinf(read_real(number, value))) {
            append_element(problem, of, (ptrdiff_t)offset, value);
            dc_append(problem, "; with DC_SAMPLE, every output must be finite");
        } else {
            continue;
        }
        return false;
    }
    return true;
}

bool screen(const trial *data, const outcome *got, const outcome *wanted, dc_message *problem)
{
    const bool is_sampled = wanted && wanted->sample_count > 0;
    if (!is_sampled)
        sort_unordered(data, got);
    for (int i = 0; i < data->count; i++) {
        const tally pair = {&data->arrays[i], i, got, .wanted = is_sampled ? NULL : wanted};
        if (got->arrays[i] && !screen_array(&pair, is_sampled, problem))
            return false;
    }
    return true;
}

static void measure_number(tally *sums, size_t offset, double weight)
{
    const double size =
        fabs(read_real(sums->of->form.number, sums->wanted->arrays[sums->index] + offset));
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    if (isfinite(size) && size > 0) {
        sums->by_exponent[bits >> FRACTION_BITS] += weight;
        sums->power += weight * size * size;
    }
}

/* The median of the magnitudes that are not 0, rounded up to a power of 2. A mean would let one
 * huge number excuse every other. */
static double typical_magnitude(const tally *sums)
{
    double total = 0, below = 0;
    int exponent = 0;
    for (int e = 0; e < EXPONENTS; e++)
        total += sums->by_exponent[e];
    while (exponent < EXPONENTS - 3 && 2 * (below += sums->by_exponent[exponent]) < total)
        exponent++;
    return fmax(ldexp(2, exponent - EXPONENT_BIAS), least_normal(sums->of->form.number));
}

/* An error is relative to the wanted number, but to no less than a typical one: where terms cancel,
 * their rounding does not. */
static void compare_number(tally *sums, size_t offset, double weight)
{
    const dc_number number = sums->of->form.number;
    const unsigned char *got = sums->got->arrays[sums->index] + offset;
    const unsigned char *wanted = sums->wanted->arrays[sums->index] + offset;
    if (is_left_alone(sums->of, sums->got, sums->index, offset) &&
        is_left_alone(sums->of, sums->wanted, sums->index, offset))
        return;

    double error = 0, gap = 0;
    if (is_real(number)) {
        const double value = read_real(number, got), right = read_real(number, wanted);
        gap = value == right ? 0 : fabs(value - right);
        error = gap / (sums->typical > fabs(right) ? sums->typical : fabs(right));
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

static void walk(tally *sums, void (*visit)(tally *, size_t, double))
{
    const outcome *wanted = sums->wanted;
    const size_t step = (size_t)sums->of->form.number.size;
    for (size_t offset = 0; wanted->sample_count == 0 && offset < sums->of->bytes; offset += step)
        visit(sums, offset, 1);
    for (size_t s = 0; s < wanted->sample_count; s++) {
        const sample *one = &wanted->samples[s];
        for (size_t part = 0; one->array == sums->index && part < sums->of->element_size;
             part += step)
            visit(sums, one->offset + part, one->weight);
    }
}

/* Whether the top half of an integer of an OUT array is still poison. */
static bool is_built_on_poison(const tally *sums, const outcome *result, size_t offset)
{
    const dc_number half = {sums->of->form.number.kind, sums->of->form.number.size / 2};
    return sums->of->access == DC_OUT && !is_real(half) && half.size >= 2 &&
           is_poison(half, result->poison, result->arrays[sums->index] + offset + half.size) &&
           !is_left_alone(sums->of, result, sums->index, offset);
}

static void explain(const tally *sums, bool uses_l2, dc_message *problem)
{
    const array *of = sums->of;
    const size_t offset = uses_l2 ? sums->furthest : sums->first_wrong;
    dc_append(problem, "%s", of->form.is_unordered ? "once sorted, " : "");
    append_element(problem, of, (ptrdiff_t)offset, sums->got->arrays[sums->index] + offset);
    append_wanted(problem, sums->wanted, sums->index, of, offset);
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
    else if (is_built_on_poison(sums, sums->got, offset) ||
             is_built_on_poison(sums, sums->wanted, offset))
        dc_append(problem,
                  "; an OUT array starts as poison, so to add to it, declare it with INOUT "
                  "and RANDOM(%s, 0, 0)",
                  of->name);
}

bool compare(const trial *data, const outcome *got, const outcome *wanted, double *error,
             size_t *compared, dc_message *problem)
{
    const dc_measure tolerance = data->problem.tolerance;
    *error = 0;
    *compared = 0;
    for (int i = 0; i < data->count; i++) {
        if (!got->arrays[i])
            continue;
        double by_exponent[EXPONENTS] = {0};
        tally sums = {&data->arrays[i], i, got, wanted, .by_exponent = by_exponent};
        const dc_number number = sums.of->form.number;
        const bool uses_l2 = is_real(number) && data->problem.uses_l2;
        if (is_real(number)) {
            sums.tolerance = tolerance.is_given ? tolerance.value : default_tolerance(number);
            walk(&sums, measure_number);
            sums.typical = typical_magnitude(&sums);
        }
        walk(&sums, compare_number);

        if (uses_l2)
            sums.worst = sums.error_power == 0 ? 0 : sqrt(sums.error_power / sums.power);
        *error = sums.worst <= *error ? *error : sums.worst;
        *compared += sums.count;
        if (uses_l2 ? !(sums.worst <= sums.tolerance) : sums.wrong_count > 0) {
            explain(&sums, uses_l2, problem);
            return false;
        }
    }
    return true;
}
