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
    "SCRATCH before it is written, past the end of an IN array (SANITIZE=1 finds those), or in a "
    "gap of one with STRIDES";

/* The comparison of one array between two outcomes, with its running totals. */
typedef struct {
    const array *of;
    int index;
    const outcome *actual, *expected;
    double tolerance, typical;
    size_t count, wrong_count, first_wrong, max_difference_at;
    double power, error_power, worst, max_difference;
    bool must_be_finite;
    double *by_exponent; /* for each exponent, the total weight of the expected numbers */
} comparison;

void append_element(dc_message *message, const array *of, ptrdiff_t offset, const void *value)
{
    const ptrdiff_t size = (ptrdiff_t)of->element_size, within = (offset % size + size) % size;
    if (of->spec.number.size < size)
        dc_append(message, "part %td of ", within / of->spec.number.size);
    dc_append(message, "%s[%td]", of->name, (offset - within) / size);
    if (value) {
        dc_append(message, " is ");
        append_number(message, of->spec.number, value);
    }
}

static void append_expected(dc_message *message, const outcome *expected, int index,
                            const array *of, size_t offset)
{
    const unsigned char *value = expected->arrays[index] + offset;
    if (expected->is_of_same_job)
        dc_append(message, ", and a launch on two arrays ");
    else if (expected->source)
        dc_append(message, ", and its sibling %s on %s ", name_of(expected->source),
                  expected->source->executor.name);
    else
        dc_append(message, ", and the reference ");
    if (of->access == DC_OUT && is_poison(of->spec.number, expected->poison, value)) {
        dc_append(message, "leaves it unwritten");
    } else {
        dc_append(message, "has ");
        append_number(message, of->spec.number, value);
    }
}

/* qsort passes no context to compare_elements, so its context is here. */
static struct {
    const array *of;
    poison poison;
} sorting;

static int compare_elements(const void *first, const void *second)
{
    const dc_number number = sorting.of->spec.number;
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
        if (of->spec.is_unordered && result->arrays[i])
            qsort(result->arrays[i], of->bytes / of->element_size, of->element_size,
                  compare_elements);
    }
}

static bool is_unwritten(const array *of, const outcome *result, int index, size_t offset)
{
    return of->access == DC_OUT &&
           is_poison(of->spec.number, result->poison, result->arrays[index] + offset);
}

static bool is_nan(const array *of, const outcome *result, int index, size_t offset)
{
    return is_real(of->spec.number) &&
           isnan(read_real(of->spec.number, result->arrays[index] + offset)) &&
           !is_unwritten(of, result, index, offset);
}

/* Returns the offset of the first number that meets the test, or the size of the array. */
static size_t find_first(const comparison *pair, bool (*test)(const comparison *, size_t offset))
{
    const size_t bytes = pair->of->bytes, step = (size_t)pair->of->spec.number.size;
    size_t first = bytes;
#pragma omp parallel for reduction(min : first) if (bytes / step > MAX_SERIAL_COUNT)
    for (size_t offset = 0; offset < bytes; offset += step)
        if (offset < first && test(pair, offset))
            first = offset;
    return first;
}

static bool is_actual_nan(const comparison *pair, size_t offset)
{
    return is_nan(pair->of, pair->actual, pair->index, offset);
}

dc_status refuse_nan(const trial *data, const outcome *expected)
{
    for (int i = 0; i < data->count; i++) {
        const comparison pair = {&data->arrays[i], i, .actual = expected};
        const size_t offset = expected->arrays[i] ? find_first(&pair, is_actual_nan) : SIZE_MAX;
        if (offset < pair.of->bytes) {
            dc_message element = {0};
            append_element(&element, pair.of, (ptrdiff_t)offset, NULL);
            return dc_fail(DC_BAD_ARGUMENTS, "the reference gives NaN for %s%s", element.text,
                           sources_of_nan);
        }
    }
    return DC_OK;
}

/* A narrow integer's correct value may equal the poison, so only compare_outcomes can judge it. */
static bool is_missing(const comparison *pair, size_t offset)
{
    const array *of = pair->of;
    if (!is_unwritten(of, pair->actual, pair->index, offset) ||
        (!is_real(of->spec.number) && of->spec.number.size < 4))
        return false;
    return !pair->expected || !is_unwritten(of, pair->expected, pair->index, offset);
}

static void explain_missing(const comparison *pair, size_t first, dc_message *reason)
{
    const array *of = pair->of;
    size_t count = 0;
    for (size_t offset = first; offset < of->bytes; offset += (size_t)of->spec.number.size)
        count += is_missing(pair, offset);
    dc_append(reason, " was not written");
    if (pair->expected)
        append_expected(reason, pair->expected, pair->index, of, first);
    dc_append(reason, "; %zu of %zu are missing: check the bounds and the geometry", count,
              of->bytes / (size_t)of->spec.number.size);
    if (!pair->expected)
        dc_append(reason, ", or if that is meant, declare %s with INOUT", of->name);
}

static bool is_invalid(const comparison *pair, size_t offset)
{
    const dc_number number = pair->of->spec.number;
    if (!is_real(number))
        return is_missing(pair, offset);
    const double value = read_real(number, pair->actual->arrays[pair->index] + offset);
    return isnan(value) ? is_missing(pair, offset) || is_actual_nan(pair, offset)
                        : pair->must_be_finite && isinf(value);
}

static bool validate_array(const comparison *pair, dc_message *reason)
{
    const array *of = pair->of;
    const size_t offset = find_first(pair, is_invalid);
    if (offset == of->bytes)
        return true;
    if (is_missing(pair, offset)) {
        append_element(reason, of, (ptrdiff_t)offset, NULL);
        explain_missing(pair, offset, reason);
    } else if (is_actual_nan(pair, offset)) {
        append_element(reason, of, (ptrdiff_t)offset, NULL);
        dc_append(reason, " is NaN");
        if (pair->expected)
            append_expected(reason, pair->expected, pair->index, of, offset);
        dc_append(reason, "%s", sources_of_nan);
    } else {
        append_element(reason, of, (ptrdiff_t)offset, pair->actual->arrays[pair->index] + offset);
        dc_append(reason, "; with DC_SAMPLE, every output must be finite");
    }
    return false;
}

bool validate_outputs(const trial *data, const outcome *actual, const outcome *expected,
                      dc_message *reason)
{
    const bool is_sampled = expected && expected->sample_count > 0;
    if (!is_sampled)
        sort_unordered(data, actual);
    for (int i = 0; i < data->count; i++) {
        const comparison pair = {&data->arrays[i], i, actual, is_sampled ? NULL : expected,
                                 .must_be_finite = is_sampled};
        if (actual->arrays[i] && !validate_array(&pair, reason))
            return false;
    }
    return true;
}

static void add_magnitude(comparison *pair, size_t offset, double weight)
{
    const double size =
        fabs(read_real(pair->of->spec.number, pair->expected->arrays[pair->index] + offset));
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    if (isfinite(size) && size > 0) {
        pair->by_exponent[bits >> FRACTION_BITS] += weight;
        pair->power += weight * size * size;
    }
}

/* Returns the median of the nonzero magnitudes, rounded up to a power of 2. With a mean, one huge
 * number would hide the errors of all the others. */
static double typical_magnitude(const comparison *pair)
{
    double total = 0, below = 0;
    int exponent = 0;
    for (int e = 0; e < EXPONENTS; e++)
        total += pair->by_exponent[e];
    while (exponent < EXPONENTS - 3 && 2 * (below += pair->by_exponent[exponent]) < total)
        exponent++;
    return fmax(ldexp(2, exponent - EXPONENT_BIAS), smallest_normal(pair->of->spec.number));
}

/* The error is relative to the expected number, or to the typical magnitude if that is larger. The
 * reason is that when terms cancel, their rounding errors do not. */
static void compare_number(comparison *pair, size_t offset, double weight)
{
    const dc_number number = pair->of->spec.number;
    const unsigned char *actual = pair->actual->arrays[pair->index] + offset;
    const unsigned char *expected = pair->expected->arrays[pair->index] + offset;
    if (is_unwritten(pair->of, pair->actual, pair->index, offset) &&
        is_unwritten(pair->of, pair->expected, pair->index, offset))
        return;

    double error = 0, difference = 0;
    if (is_real(number)) {
        const double value = read_real(number, actual), correct = read_real(number, expected);
        difference = value == correct ? 0 : fabs(value - correct);
        error = difference / (pair->typical > fabs(correct) ? pair->typical : fabs(correct));
    } else if (memcmp(actual, expected, (size_t)number.size) != 0) {
        error = INFINITY;
    }
    if (isnan(error))
        error = difference = INFINITY;

    pair->count++;
    pair->error_power += weight * difference * difference;
    pair->worst = error > pair->worst ? error : pair->worst;
    if (difference > pair->max_difference) {
        pair->max_difference = difference;
        pair->max_difference_at = offset;
    }
    if (!(error <= pair->tolerance) && pair->wrong_count++ == 0)
        pair->first_wrong = offset;
}

static void for_each_number(comparison *pair, void (*visit)(comparison *, size_t, double))
{
    const outcome *expected = pair->expected;
    const size_t step = (size_t)pair->of->spec.number.size;
    for (size_t offset = 0; expected->sample_count == 0 && offset < pair->of->bytes; offset += step)
        visit(pair, offset, 1);
    for (size_t s = 0; s < expected->sample_count; s++) {
        const sample *one = &expected->samples[s];
        for (size_t part = 0; one->array == pair->index && part < pair->of->element_size;
             part += step)
            visit(pair, one->offset + part, one->weight);
    }
}

/* Whether an integer in an OUT array was written, but still has poison in its upper half. */
static bool is_built_on_poison(const comparison *pair, const outcome *result, size_t offset)
{
    const dc_number half = {pair->of->spec.number.kind, pair->of->spec.number.size / 2};
    return pair->of->access == DC_OUT && !is_real(half) && half.size >= 2 &&
           is_poison(half, result->poison, result->arrays[pair->index] + offset + half.size) &&
           !is_unwritten(pair->of, result, pair->index, offset);
}

static void explain_difference(const comparison *pair, bool uses_l2, dc_message *reason)
{
    const array *of = pair->of;
    const size_t offset = uses_l2 ? pair->max_difference_at : pair->first_wrong;
    dc_append(reason, "%s", of->spec.is_unordered ? "once sorted, " : "");
    append_element(reason, of, (ptrdiff_t)offset, pair->actual->arrays[pair->index] + offset);
    append_expected(reason, pair->expected, pair->index, of, offset);
    if (uses_l2)
        dc_append(reason, "; that is the widest gap, and the L2 error is %.2g", pair->worst);
    else
        dc_append(reason, "; %zu of %zu differ", pair->wrong_count, pair->count);
    if (is_real(of->spec.number) && !uses_l2)
        dc_append(reason, ", with errors up to %.2g", pair->worst);
    if (is_real(of->spec.number))
        dc_append(reason, " where TOLERANCE is %.2g", pair->tolerance);
    if (of->spec.number.kind == DC_NOT_A_NUMBER)
        dc_append(reason, "; structs must match byte for byte unless there is a MADE_OF");
    else if (is_built_on_poison(pair, pair->actual, offset) ||
             is_built_on_poison(pair, pair->expected, offset))
        dc_append(reason,
                  "; an OUT array starts as poison, so to add to it, declare it with INOUT "
                  "and RANDOM(%s, 0, 0)",
                  of->name);
}

static void count_written(comparison *pair, size_t offset, double weight)
{
    pair->count += !is_unwritten(pair->of, pair->expected, pair->index, offset);
    if (is_real(pair->of->spec.number))
        add_magnitude(pair, offset, weight);
}

/* count_written for every number, on all threads. The parts are added in order, so that the sums
 * are the same with any number of threads. */
static void count_all_written(comparison *pair)
{
    const size_t bytes = pair->of->bytes, step = (size_t)pair->of->spec.number.size;
    const size_t part_bytes = step * MAX_SERIAL_COUNT;
#pragma omp parallel for ordered schedule(static, 1) if (bytes > part_bytes)
    for (size_t start = 0; start < bytes; start += part_bytes) {
        double by_exponent[EXPONENTS] = {0};
        comparison part = {pair->of, pair->index, NULL, pair->expected, .by_exponent = by_exponent};
        for (size_t at = start; at < bytes && at - start < part_bytes; at += step)
            count_written(&part, at, 1);
#pragma omp ordered
        {
            pair->count += part.count;
            pair->power += part.power;
            for (int e = 0; e < EXPONENTS; e++)
                pair->by_exponent[e] += by_exponent[e];
        }
    }
}

measure measure_expected(const trial *data, const outcome *expected, int index)
{
    double by_exponent[EXPONENTS] = {0};
    comparison pair = {&data->arrays[index], index, NULL, expected, .by_exponent = by_exponent};
    if (expected->sample_count > 0)
        for_each_number(&pair, count_written);
    else
        count_all_written(&pair);
    return (measure){pair.count, is_real(pair.of->spec.number) ? typical_magnitude(&pair) : 0,
                     pair.power};
}

double tolerance_for(const trial *data, const array *of)
{
    const dc_optional_number given = data->problem.tolerance;
    return !is_real(of->spec.number) ? 0
           : given.is_given          ? given.value
                                     : default_tolerance(of->spec.number);
}

bool compare_outcomes(const trial *data, const outcome *actual, const outcome *expected,
                      double *error, size_t *compared, dc_message *reason)
{
    *error = 0;
    *compared = 0;
    for (int i = 0; i < data->count; i++) {
        if (!actual->arrays[i])
            continue;
        const measure of_expected = measure_expected(data, expected, i);
        comparison pair = {&data->arrays[i],
                           i,
                           actual,
                           expected,
                           tolerance_for(data, &data->arrays[i]),
                           of_expected.typical,
                           .power = of_expected.power};
        const bool uses_l2 = is_real(pair.of->spec.number) && data->problem.uses_l2;
        for_each_number(&pair, compare_number);

        if (uses_l2)
            pair.worst = pair.error_power == 0 ? 0 : sqrt(pair.error_power / pair.power);
        *error = pair.worst <= *error ? *error : pair.worst;
        *compared += pair.count;
        if (uses_l2 ? !(pair.worst <= pair.tolerance) : pair.wrong_count > 0) {
            explain_difference(&pair, uses_l2, reason);
            return false;
        }
    }
    return true;
}
