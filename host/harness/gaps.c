#include "gaps.h"

#include <stdlib.h>
#include <string.h>

#include "allocation.h"

/* NOLINTNEXTLINE(misc-no-recursion): a level for each dimension */
static void mark_elements(const dc_layout *layout, int dimension, bool *is_gap)
{
    const int64_t stride = layout->strides[dimension];
    const int64_t count = stride > 0 ? layout->dimensions[dimension] : 1;
    if (dimension == layout->rank - 1 && stride == 1) {
        memset(is_gap, false, (size_t)count);
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        if (dimension == layout->rank - 1)
            is_gap[i * stride] = false;
        else
            mark_elements(layout, dimension + 1, is_gap + i * stride);
    }
}

dc_status find_gaps(array *one)
{
    const size_t span = one->bytes / one->element_size;
    if (one->layout.rank == 0 || span == 0)
        return DC_OK;
    bool *is_gap = malloc(span);
    if (!is_gap)
        return refuse_for_memory();
    mark_elements(&one->layout, 0, memset(is_gap, true, span));
    if (memchr(is_gap, true, span))
        one->is_gap = is_gap;
    else
        free(is_gap);
    return DC_OK;
}

/* An input's gaps are poison. In an output's gaps, each number has only its highest bit set, so a
 * real one is -0. That is equal in all outcomes, does not count in the scale of their errors, and
 * differs in its bits from the zeros that kernels write. */
void fill_gaps(const array *one, unsigned char *memory)
{
    const size_t size = (size_t)one->spec.number.size;
    for (size_t offset = 0; one->is_gap && offset < one->bytes; offset += size) {
        if (!one->is_gap[offset / one->element_size])
            continue;
        if (one->access == DC_IN) {
            fill_with_poison(one->spec.number, POISON, memory + offset, size);
        } else {
            memset(memory + offset, 0, size);
            memory[offset + size - 1] = 0x80;
        }
    }
}

ptrdiff_t find_changed_gap(const array *one, const unsigned char *memory)
{
    const size_t size = (size_t)one->spec.number.size;
    for (size_t offset = 0; one->is_gap && offset < one->bytes; offset += size)
        if (one->is_gap[offset / one->element_size] &&
            memcmp(memory + offset, one->initial + offset, size) != 0)
            return (ptrdiff_t)offset;
    return -1;
}
