#ifndef DIECAST_HARNESS_QUANTILE_H
#define DIECAST_HARNESS_QUANTILE_H

#include <stdlib.h>

static inline int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sorts the times, and returns the value that has this fraction of them below it. */
static inline double quantile(double *times, int count, double share)
{
    qsort(times, (size_t)count, sizeof *times, compare_times);
    const double position = share * (count - 1);
    const int below = (int)position, above = below + (below + 1 < count);
    return times[below] + (position - below) * (times[above] - times[below]);
}

static inline double median(double *times, int count) { return quantile(times, count, 0.5); }

#endif
