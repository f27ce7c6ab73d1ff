/* qmatvec with each count of columns built in, against a run-time count and a plain copy. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "duel.h"
#include "peers/peers.h"
#include "qmatvec.h"

enum { M = 131072, K = 8192, MOST_COLUMNS = 8, BLOCK_WEIGHTS = 32, CHECKED_ROWS = 16 };

static const size_t block_bytes[] = {
    [QMATVEC_FORMAT_Q4] = sizeof(qmatvec_q4), [QMATVEC_FORMAT_Q8] = sizeof(qmatvec_q8)};

typedef struct {
    int format, id;
    size_t matrix_bytes;
    uint16_t *weights; /* on the host, as is x */
    float *x;
    void *copy;
    qmatvec_args args;
} problem;

static dc_status run_variant(void *context)
{
    const problem *self = context;
    return qmatvec_kernels[self->id](&self->args);
}

static dc_status run_memcpy(void *context)
{
    const problem *self = context;
    return from_peer(peer_memcpy(self->copy, self->args.weights, self->matrix_bytes));
}

static dc_status run_copy_kernel(void *context)
{
    const problem *self = context;
    return from_peer(peer_copy_kernel(self->copy, self->args.weights, self->matrix_bytes));
}

/* Compares the last rows of each column with the reference. */
static dc_status check(const problem *self)
{
    dc_half want[MOST_COLUMNS][CHECKED_ROWS], got[CHECKED_ROWS];
    qmatvec_args last = {.m = CHECKED_ROWS, .k = K, .count = self->args.count, .x = self->x};
    last.weights = (char *)self->weights + self->matrix_bytes / M * (M - CHECKED_ROWS);
    last.y = want[0];
    dc_status status = qmatvec_reference(self->id, &last);
    for (int64_t c = 0; status == DC_OK && c < last.count; c++) {
        status = dc_download(GPU, got, self->args.y + (c + 1) * M - CHECKED_ROWS, sizeof got);
        for (int r = 0; status == DC_OK && r < CHECKED_ROWS; r++) {
            const float a = dc_half_to_float(got[r]), b = dc_half_to_float(want[c][r]);
            if (!(fabsf(a - b) <= 1e-3F * (fabsf(b) + 1)))
                status = dc_fail(DC_DEVICE_FAULT, "%s gave %g, and the reference %g",
                                 qmatvec_name(self->id), (double)a, (double)b);
        }
    }
    return status;
}

/* Leaves self->id at the fastest TUNE sibling, or at 0 if none is built. */
static dc_status find_fastest(problem *self, int columns, double *least)
{
    dc_status status = DC_OK;
    int fastest = QMATVEC_NONE;
    *least = NAN;
    for (self->id = 1; status == DC_OK && self->id < QMATVEC_COUNT; self->id++) {
        if (!qmatvec_built(self->id) || qmatvec_format_of(self->id) != self->format ||
            qmatvec_columns_of(self->id) != columns)
            continue;
        double seconds = 0;
        status = dc_zero(GPU, self->args.y, sizeof(dc_half) * M * MOST_COLUMNS);
        if (status == DC_OK)
            status = time_job(run_variant, self, &seconds);
        if (status == DC_OK)
            status = check(self);
        if (!fastest || seconds < *least) {
            fastest = self->id;
            *least = seconds;
        }
    }
    self->id = fastest;
    return status;
}

static dc_status race(problem *self)
{
    double by_memcpy = 0, by_kernel = 0;
    dc_status status = time_job(run_memcpy, self, &by_memcpy);
    if (status == DC_OK)
        status = time_job(run_copy_kernel, self, &by_kernel);
    if (status != DC_OK)
        return status;
    const double bytes = (double)self->matrix_bytes, copy = 2 * bytes / fmin(by_memcpy, by_kernel);
    printf("\nqmatvec, %d x %d in %.0f MB; a copy reads and writes %.0f GB/s\n", M, K, bytes / 1e6,
           copy / 1e9);
    printf("%-26s %7s %6s %7s   %-21s %7s %5s\n", "fastest built in", "us", "GB/s", "of copy",
           "fastest at run time", "us", "gain");

    for (int count = 1; status == DC_OK && count <= MOST_COLUMNS; count++) {
        double built_in = 0, at_run_time = 0;
        self->args.count = count;
        status = find_fastest(self, QMATVEC_COLUMNS_ANY, &at_run_time);
        const int general = self->id;
        if (status == DC_OK)
            status = find_fastest(self, QMATVEC_COLUMNS_1 + count - 1, &built_in);
        if (status == DC_OK && self->id)
            printf("%-26s %7.1f %6.0f %6.1f%%   %-21s %7.1f %5.2f\n", qmatvec_name(self->id),
                   built_in * 1e6, bytes / built_in / 1e9, 100 * bytes / built_in / copy,
                   qmatvec_name(general), at_run_time * 1e6, at_run_time / built_in);
    }
    return status;
}

/* Every format's block is a scale and then bytes, any of which are valid. */
static void fill(problem *self)
{
    unsigned short seed[3] = {2};
    const size_t block_words = block_bytes[self->format] / 2;
    for (size_t start = 0; start < self->matrix_bytes / 2; start += block_words) {
        self->weights[start] = dc_float_to_half((float)(1 + erand48(seed)) / 256).bits;
        for (size_t i = 1; i < block_words; i++)
            self->weights[start + i] = (uint16_t)nrand48(seed);
    }
    for (int i = 0; i < K * MOST_COLUMNS; i++)
        self->x[i] = (float)(2 * erand48(seed) - 1);
}

static dc_status duel_format(int format)
{
    const size_t x_bytes = sizeof(float) * K * MOST_COLUMNS;
    problem self = {.format = format, .matrix_bytes = block_bytes[format] * M * K / BLOCK_WEIGHTS};
    void *weights = NULL, *x = NULL, *y = dc_alloc(GPU, sizeof(dc_half) * M * MOST_COLUMNS);
    self.weights = dc_alloc(HOST, self.matrix_bytes);
    self.x = dc_alloc(HOST, x_bytes);
    self.copy = dc_alloc(GPU, self.matrix_bytes);
    if (self.weights && self.x) {
        fill(&self);
        weights = dc_upload(GPU, self.weights, self.matrix_bytes);
        x = dc_upload(GPU, self.x, x_bytes);
    }
    self.args = (qmatvec_args){.dc = GPU, .m = M, .k = K, .weights = weights, .x = x, .y = y};
    dc_status status = weights && x && y && self.copy ? race(&self) : DC_OUT_OF_MEMORY;

    dc_free(GPU, weights);
    dc_free(GPU, x);
    dc_free(GPU, y);
    dc_free(GPU, self.copy);
    dc_free(HOST, self.weights);
    dc_free(HOST, self.x);
    return status;
}

dc_status duel_qmatvec(void)
{
    dc_status status = duel_format(QMATVEC_FORMAT_Q4);
    return status == DC_OK ? duel_format(QMATVEC_FORMAT_Q8) : status;
}
