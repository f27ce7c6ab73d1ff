#include "resident.h"

#include "compare.h"

/* Any arrays that it could not copy stay NULL. */
static void copy_expected(workspace *space, const outcome *expected)
{
    forget_expected(space);
    space->expected = *expected;
    for (int i = 0; i < space->data->count; i++) {
        buffer *one = &space->buffers[i];
        if (!expected->arrays[i])
            continue;
        one->measure = measure_expected(space->data, expected, i);
        one->expected = keep_copy(space, expected->arrays[i], one->bytes);
    }
}

static array_pair pair_up(const array *of, const buffer *there, const outcome *expected)
{
    const int size = of->spec.number.size;
    const bool is_word = size == 1 || size == 2 || size == 4 || size == 8;
    const uint64_t ones =
        is_word && of->access == DC_OUT ? 0x0101010101010101 >> (64 - 8 * size) : 0;
    return (array_pair){.actual = there->memory,
                        .expected = there->expected,
                        .count = there->bytes / (is_word ? (size_t)size : 1),
                        .kind = of->spec.number.kind,
                        .size = is_word ? size : 1,
                        .typical = there->measure.typical,
                        .actual_poison = ones * POISON,
                        .expected_poison = ones * expected->poison};
}

bool agrees_in_place(workspace *space, const outcome *expected, double *error)
{
    const trial *data = space->data;
    size_t compared = 0;
    if (!expected || expected->sample_count > 0)
        return false;
    for (int i = 0; i < data->count; i++)
        if (data->arrays[i].spec.is_unordered)
            return false;
    if (space->expected.arrays != expected->arrays || space->expected.source != expected->source)
        copy_expected(space, expected);

    *error = 0;
    for (int i = 0; i < data->count; i++) {
        const array *of = &data->arrays[i];
        const buffer *there = &space->buffers[i];
        disagreement found;
        if (!expected->arrays[i] || there->bytes == 0)
            continue;
        if (!there->expected ||
            space->device->compare(space->where, pair_up(of, there, expected), &found) != DC_OK ||
            isinf(found.worst))
            return false;
        if (is_real(of->spec.number) && data->problem.uses_l2 && found.worst > 0)
            found.worst = sqrt(found.error_power / there->measure.power);
        if (!(found.worst <= tolerance_for(data, of)))
            return false;
        *error = fmax(*error, found.worst);
        compared += there->measure.written;
    }
    return compared > 0;
}
