/* Reads the command line. The messages name make's variables, through which most users set it. */
#ifndef DIECAST_HARNESS_OPTIONS_H
#define DIECAST_HARNESS_OPTIONS_H

#include "diecast.h"

typedef enum { CHECK, BENCH, TUNE, CHECK_WISDOM } goal;

/* The most candidates for one answer and case, and the most that are built at once. */
enum { MAX_BUDGET = 100000, MAX_COMPILERS = 1024 };

typedef struct {
    goal goal;
    const char *cases, *json; /* each may be NULL */
    uint64_t seed;
    double timeout; /* the seconds that one launch may take */
    double track;   /* the accesses that a tracked launch may make; 0 turns tracking off */

    /* For dc-tune. Without DC_BUDGET, max_candidates is 0 and max_seconds is infinite. */
    int max_candidates; /* for each answer and case */
    double max_seconds;
    const char *journals; /* their folder; NULL if there is none */
    int compilers;        /* how many candidates are built at once */
    bool retunes;         /* earlier results are discarded */
} options;

dc_status read_options(options *chosen, int argc, char **argv);

#endif
