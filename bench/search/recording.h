/* A tuning space in which every allowed point was timed. */
#ifndef BENCH_SEARCH_RECORDING_H
#define BENCH_SEARCH_RECORDING_H

#include "diecast.h"
#include "harness/tuner/space.h"

enum { MAX_PARAMETERS = 32 };

typedef struct {
    int point[MAX_PARAMETERS]; /* the rank of each value among those of its parameter */
    double time;               /* INFINITY if the point failed */
} recorded_point;

typedef struct {
    space where;
    int sizes[MAX_PARAMETERS];
    recorded_point *points; /* sorted */
    int count;
    double best;
} recording;

/* Reads a CSV file with a row of titles, a column for each parameter, and then the time, which is
 * empty where the point failed. Free points afterwards. The recording must not move. */
dc_status read_recording(recording *self, const char *path);

/* NAN for a point that has no row. */
double recorded_time(const recording *self, const int *point);

#endif
