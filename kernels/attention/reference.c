#include "exact.h"

DC_REFERENCE
{
    const arguments all = ARGUMENTS;
    for (int sequence = 0; sequence < (sequences ? sequences : 1); sequence++) {
        const int first = sequences ? query_starts[sequence] : 0;
        const int end = sequences ? query_starts[sequence + 1] : queries;
#pragma omp parallel for collapse(2)
        for (int64_t plane = 0; plane < (int64_t)batch * heads; plane++)
            for (int row = first; row < end; row++)
                compute_row(&all, (int)(plane / heads), (int)(plane % heads), sequence, row);
    }
}
