/* The C++ that bench/duel races against. Each call enqueues on the default stream, and returns a
 * cudaError_t. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "diecast.h"

DC_BEGIN_DECLARATIONS

/* CUB's DeviceReduce, for REDUCE_OP_SUM, _MIN or _MAX. */
int peer_reduce(int op, const float *values, int n, float *result, dc_buffer *scratch);

/* By cudaMemcpyAsync, and by a kernel; bytes is a multiple of 16. */
int peer_memcpy(void *to, const void *from, size_t bytes);
int peer_copy_kernel(void *to, const void *from, size_t bytes);

/* The blend example's first variant, launched with <<<>>>. */
int peer_blend(int64_t n, float alpha, const float *x, float *y);

DC_END_DECLARATIONS

#endif
