#include "exact.h"

enum { SAMPLED_ROWS = 16 };

/* Cuts the rows at random, but leaves one sequence empty. */
static void cut(int *starts, int sequences, int rows, int empty)
{
    starts[0] = 0;
    for (int i = 0; i < sequences; i++)
        starts[i + 1] =
            i == empty ? starts[i] : (int)((i + 0.5 + dc_random() / 2) * rows / sequences);
    starts[sequences] = rows;
}

DC_INPUTS
{
    if (sequences > 0) {
        cut((int *)query_starts, sequences, queries, 0);
        cut((int *)key_starts, sequences, keys, 2);
    }
}

DC_SAMPLE
{
    const arguments all = ARGUMENTS;
    const bool is_large = (double)batch * heads * queries * keys > 1e6;
    for (int i = 0; i < SAMPLED_ROWS && is_large && sequences == 0; i++) {
        const int plane = (int)(dc_random() * batch * heads), row = (int)(dc_random() * queries);
        compute_row(&all, plane / heads, plane % heads, 0, row);
        for (int column = 0; column < HEAD_SIZE; column++)
            dc_sampled(row_of(&all.o, plane / heads, plane % heads, row) + column, 1);
        if (log_sums)
            dc_sampled(&log_sums[(int64_t)plane * queries + row], 1);
    }
}
