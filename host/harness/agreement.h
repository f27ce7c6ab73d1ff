/* The quick comparison of an output with its expected values, which runs where the arrays are. It
 * is compiled both for the host and, in probes.cu, for the GPU. It only says whether the two surely
 * agree; compare.c has the last word on the rest, and explains them. */
#ifndef DIECAST_HARNESS_AGREEMENT_H
#define DIECAST_HARNESS_AGREEMENT_H

#include <math.h>

#include "diecast/description.h"

typedef struct {
    const void *actual, *expected;
    size_t count; /* of numbers */
    dc_number_kind kind;
    int size;       /* of a number: 1, 2, 4 or 8 */
    double typical; /* of a real: an error is relative to this, or to a larger expected value */

    /* In an integer, this pair of bit patterns means that neither side has written it. */
    uint64_t actual_poison, expected_poison;
} array_pair;

/* worst is infinite if integers differ, or if a real is not finite and differs. */
typedef struct {
    double worst, error_power;
} disagreement;

DC_EVERYWHERE uint64_t bits_at(const void *numbers, int size, size_t i)
{
    return size == 4   ? ((const uint32_t *)numbers)[i]
           : size == 8 ? ((const uint64_t *)numbers)[i]
           : size == 2 ? ((const uint16_t *)numbers)[i]
                       : ((const uint8_t *)numbers)[i];
}

DC_EVERYWHERE double real_of_bits(dc_number_kind kind, uint64_t bits)
{
    if (kind == DC_FLOAT)
        return dc_bits_to_float((uint32_t)bits);
    const dc_half half = {(uint16_t)bits};
    const dc_bfloat16 bfloat16 = {(uint16_t)bits};
    const dc_fp8_e4m3 e4m3 = {(uint8_t)bits};
    const dc_fp8_e5m2 e5m2 = {(uint8_t)bits};
    double wide;
    memcpy(&wide, &bits, sizeof wide);
    return kind == DC_HALF       ? dc_half_to_float(half)
           : kind == DC_BFLOAT16 ? dc_bfloat16_to_float(bfloat16)
           : kind == DC_FP8_E4M3 ? dc_fp8_e4m3_to_float(e4m3)
           : kind == DC_FP8_E5M2 ? dc_fp8_e5m2_to_float(e5m2)
                                 : wide;
}

/* Compares the numbers from first up to end, in steps. Equal bits always agree: the only NaN among
 * expected values is the poison of an element that is meant to stay unwritten. */
DC_EVERYWHERE disagreement find_disagreement(array_pair pair, size_t first, size_t end, size_t step)
{
    disagreement found = {0, 0};
    for (size_t i = first; i < end; i += step) {
        const uint64_t actual = bits_at(pair.actual, pair.size, i);
        const uint64_t expected = bits_at(pair.expected, pair.size, i);
        if (pair.kind < DC_HALF) {
            if (actual != expected &&
                (actual != pair.actual_poison || expected != pair.expected_poison))
                found.worst = INFINITY;
            continue;
        }
        const double correct = real_of_bits(pair.kind, expected);
        const double gap = actual == expected ? 0 : fabs(real_of_bits(pair.kind, actual) - correct);
        const double scale = fabs(correct) > pair.typical ? fabs(correct) : pair.typical;
        if (!(gap <= found.worst * scale) || gap == INFINITY)
            found.worst = gap < INFINITY ? gap / scale : gap == 0 ? found.worst : INFINITY;
        found.error_power += gap * gap;
    }
    return found;
}

#endif
