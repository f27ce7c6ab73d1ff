/* gemm in bf16 against cuBLAS, and with a bias and GELU against cuBLASLt. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cache.h"
#include "device.h"
#include "duel.h"
#include "gemm.h"
#include "quantile.h"

enum {
    ROUNDS = 101,
    WARM_UP_ROUNDS = 10,
    MOST_COLUMNS = 14336,
    MOST_ELEMENTS = 8192 * 8192,
    SCRATCH_BYTES = 32 << 20
};

/* Values from cublas_api.h and library_types.h. */
enum { OP_N = 0, OP_T = 1, REAL_16BF = 14, COMPUTE_32F = 68, DEFAULT_ALGORITHM = -1 };

static const int shapes[][3] = {{1024, 1024, 1024}, {2048, 2048, 2048},  {4096, 4096, 4096},
                                {8192, 8192, 8192}, {4096, 14336, 4096}, {128, 14336, 4096},
                                {16, 14336, 4096}};
enum { SHAPES = sizeof shapes / sizeof *shapes };

typedef enum { OURS, WITH_MMA, CUBLAS_LT, GEMM_EX, CONTENDERS } contender;

typedef struct {
    dc_bfloat16 *numbers; /* on the host; A, B and the bias each start a different way into them */
    gemm_args args;
    int ids[CONTENDERS];
    void *handle;
    int (*gemm_ex)(void *handle, int a_op, int b_op, int m, int n, int k, const float *alpha,
                   const void *a, int a_type, int a_pitch, const void *b, int b_type, int b_pitch,
                   const float *beta, void *c, int c_type, int c_pitch, int compute, int algorithm);
} problem;

static const dc_bfloat16 *a_in(const dc_bfloat16 *numbers) { return numbers; }
static const dc_bfloat16 *b_in(const dc_bfloat16 *numbers) { return numbers + MOST_ELEMENTS; }
static const dc_bfloat16 *biases_in(const dc_bfloat16 *numbers) { return numbers + 1024; }

static dc_status launch(const problem *self, contender who)
{
    const gemm_args *args = &self->args;
    if (who != GEMM_EX)
        return gemm_kernels[self->ids[who]](args);
    return from_peer(self->gemm_ex(self->handle, OP_T, OP_N, args->n, args->m, args->k, &(float){1},
                                   args->b, REAL_16BF, args->k, args->a, REAL_16BF, args->k,
                                   &(float){0}, args->c, REAL_16BF, args->n, COMPUTE_32F,
                                   DEFAULT_ALGORITHM));
}

/* Compares the last row of C with the reference. */
static dc_status check(const problem *self, contender who)
{
    const gemm_args *args = &self->args;
    const size_t last = (size_t)args->m - 1, row_bytes = sizeof(dc_bfloat16) * (size_t)args->n;
    static dc_bfloat16 want[MOST_COLUMNS], got[MOST_COLUMNS];
    dc_status status =
        gemm_reference(self->ids[OURS], &(gemm_args){HOST,
                                                     1,
                                                     args->n,
                                                     args->k,
                                                     a_in(self->numbers) + last * args->k,
                                                     b_in(self->numbers),
                                                     biases_in(self->numbers),
                                                     want,
                                                     {0}});
    if (status == DC_OK)
        status = dc_zero(GPU, args->c, row_bytes * (size_t)args->m);
    if (status == DC_OK)
        status = launch(self, who);
    if (status == DC_OK)
        status = dc_download(GPU, got, (char *)args->c + last * row_bytes, row_bytes);
    for (int i = 0; status == DC_OK && i < args->n; i++) {
        const float a = dc_bfloat16_to_float(got[i]), b = dc_bfloat16_to_float(want[i]);
        if (!(fabsf(a - b) <= 0.02F * (fabsf(b) + 1)))
            status = dc_fail(DC_DEVICE_FAULT, "%s gave %g, and the reference %g",
                             who == GEMM_EX ? "cublasGemmEx" : gemm_name(self->ids[who]), (double)a,
                             (double)b);
    }
    return status;
}

static dc_status time_once(const problem *self, contender who, double *seconds)
{
    dc_status status = flush_cache(GPU);
    if (status == DC_OK)
        status = device_of(DC_CUDA)->start_timer(GPU);
    if (status == DC_OK)
        status = launch(self, who);
    return status == DC_OK ? device_of(DC_CUDA)->stop_timer(GPU, seconds) : status;
}

/* The card slows as it warms, so the contenders take turns, and each round starts with another. */
static dc_status race(const problem *self, const contender *field, int count, double *medians)
{
    double times[CONTENDERS][ROUNDS];
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < count; i++)
        status = check(self, field[i]);
    for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
        for (int i = 0; status == DC_OK && i < count; i++) {
            const contender who = field[(round + i) % count];
            status = time_once(self, who, &times[who][round % ROUNDS]);
        }
    }
    for (int i = 0; status == DC_OK && i < count; i++)
        medians[field[i]] = median(times[field[i]], ROUNDS);
    return status;
}

static void choose(problem *self, const char *answer, const int *shape)
{
    char term[64];
    self->args.m = shape[0];
    self->args.n = shape[1];
    self->args.k = shape[2];
    self->ids[OURS] = gemm_best(gemm_find(answer), &self->args);
    (void)snprintf(term, sizeof term, "%s+mma", answer);
    self->ids[WITH_MMA] = gemm_find(term);
    (void)snprintf(term, sizeof term, "%s+cublas", answer);
    self->ids[CUBLAS_LT] = gemm_find(term);
}

static double teraflops(const int *shape, double seconds)
{
    return 2.0 * shape[0] * shape[1] * shape[2] / seconds / 1e12;
}

/* Without an epilogue, the peer is the faster of cuBLAS's two interfaces. */
static dc_status race_answer(problem *self, const char *answer, bool is_plain)
{
    static const contender field[] = {OURS, CUBLAS_LT, GEMM_EX};
    dc_status status = DC_OK;
    double logs = 0;
    printf("\ngemm, %-17s %8s %8s %9s %9s %8s  %s\n", answer, "us", "TFLOP/s", "cuBLASLt", "cuBLAS",
           "of peer", "variant");
    for (int i = 0; status == DC_OK && i < SHAPES; i++) {
        double seconds[CONTENDERS] = {[GEMM_EX] = NAN};
        choose(self, answer, shapes[i]);
        status = race(self, field, is_plain ? 3 : 2, seconds);
        if (status != DC_OK)
            break;
        const double share = fmin(seconds[CUBLAS_LT], seconds[GEMM_EX]) / seconds[OURS];
        char plain[16] = "-";
        if (is_plain)
            (void)snprintf(plain, sizeof plain, "%.1f", seconds[GEMM_EX] * 1e6);
        logs += i > 0 ? log(share) : 0;
        printf("%5d x %5d x %5d   %8.1f %8.0f %9.1f %9s %8.3f  %s\n", shapes[i][0], shapes[i][1],
               shapes[i][2], seconds[OURS] * 1e6, teraflops(shapes[i], seconds[OURS]),
               seconds[CUBLAS_LT] * 1e6, plain, share, gemm_name(self->ids[OURS]));
    }
    if (status == DC_OK)
        printf("geometric mean, from 2048^3 on: %.3f\n", exp(logs / (SHAPES - 1)));
    return status;
}

static dc_status race_all(problem *self)
{
    static const char libraries[] = "libcublas.so.13 libcublas.so.12";
    int (*create)(void **handle) = NULL;
    double seconds[CONTENDERS];
    dc_status status = dc_find_function(libraries, "cublasCreate_v2", &create);
    if (status == DC_OK)
        status = dc_find_function(libraries, "cublasGemmEx", &self->gemm_ex);
    if (status == DC_OK)
        status = from_peer(create(&self->handle));
    if (status == DC_OK)
        status = race_answer(self, "bf16", true);
    if (status == DC_OK)
        status = race_answer(self, "bf16+bias+gelu", false);
    choose(self, "bf16", shapes[2]);
    if (status == DC_OK)
        status = race(self, (const contender[]){WITH_MMA, GEMM_EX}, 2, seconds);
    if (status == DC_OK)
        printf("\ngemm with mma.sync, 4096^3: %.1f us, %.0f TFLOP/s\n", seconds[WITH_MMA] * 1e6,
               teraflops(shapes[2], seconds[WITH_MMA]));
    return status;
}

/* Normal, as torch.randn gives them. The power that a product draws depends on the data. */
static void fill(dc_bfloat16 *numbers)
{
#pragma omp parallel for
    for (int part = 0; part < 2 * MOST_ELEMENTS; part += 1 << 16) {
        unsigned short seed[3] = {1, (unsigned short)(part >> 16), (unsigned short)(part >> 15)};
        for (int i = part; i < part + (1 << 16); i++)
            numbers[i] = dc_float_to_bfloat16(
                (float)(sqrt(-2 * log(1 - erand48(seed))) * cos(2 * M_PI * erand48(seed)) /
                        (i < MOST_ELEMENTS ? 1 : 64)));
    }
}

dc_status duel_gemm(void)
{
    const size_t bytes = sizeof(dc_bfloat16) * MOST_ELEMENTS;
    problem self = {.numbers = dc_alloc(HOST, 2 * bytes)};
    if (!self.numbers)
        return DC_OUT_OF_MEMORY;
    fill(self.numbers);
    dc_bfloat16 *numbers = dc_upload(GPU, self.numbers, 2 * bytes);
    void *c = dc_alloc(GPU, bytes), *scratch = dc_alloc(GPU, SCRATCH_BYTES);
    dc_status status = numbers && c && scratch ? DC_OK : DC_OUT_OF_MEMORY;
    if (status == DC_OK) {
        self.args = (gemm_args){GPU,
                                .a = a_in(numbers),
                                .b = b_in(numbers),
                                .biases = biases_in(numbers),
                                .c = c,
                                .dc_scratch = {scratch, SCRATCH_BYTES}};
        status = race_all(&self);
    }
    dc_free(GPU, numbers);
    dc_free(GPU, c);
    dc_free(GPU, scratch);
    dc_free(HOST, self.numbers);
    return status;
}
