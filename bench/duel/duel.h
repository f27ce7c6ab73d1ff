/* What the duels share. */
#ifndef BENCH_DUEL_H
#define BENCH_DUEL_H

#include "diecast.h"

#define GPU ((dc_where){.backend = DC_CUDA})
#define HOST ((dc_where){.backend = DC_CPU})

/* Enqueues some work. */
typedef dc_status job(void *context);

/* The median time of one job, from rounds of many that are enqueued together. */
dc_status time_job(job *work, void *context, double *seconds);

/* Turns a peer's cudaError_t into a status. */
dc_status from_peer(int error);

/* Each prints its table. A wrong answer is a failure. */
dc_status duel_launch(void);
dc_status duel_reduce(void);
dc_status duel_qmatvec(void);
dc_status duel_gemm(void);

#endif
