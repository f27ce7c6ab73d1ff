/* The blocks of a quantized row, laid out as ggml's Q4_0 and Q8_0. */
#ifndef QMATVEC_FORMATS_H
#define QMATVEC_FORMATS_H

#include "diecast.h"

/* Weight i is scale * (q - 8), where q is the low half of quants[i] for i below 16, and the high
 * half of quants[i - 16] for the rest. */
typedef struct {
    dc_half scale;
    uint8_t quants[16];
} qmatvec_q4;

/* Weight i is scale * quants[i]. */
typedef struct {
    dc_half scale;
    int8_t quants[32];
} qmatvec_q8;

#endif
