/* cuBLASLt, with the first algorithm that its heuristic offers. The library is opened at run time,
 * and its header is not needed. It has matrices by columns, so it computes C^T = B A^T. */
#include <stdlib.h>

/* Values from cublasLt.h and library_types.h. */
enum { OP_T = 1, COMPUTE_32F = 68, REAL_32F = 0, REAL_16F = 2, REAL_16BF = 14 };
enum { DESC_TRANSA = 3, DESC_EPILOGUE = 7, DESC_BIAS_POINTER = 8 };
enum { PREF_WORKSPACE = 1, PREF_ALIGNMENT_OF_A = 5 /* then those of B, C and D */ };
enum { PLAIN = 1, WITH_RELU = 2, WITH_BIAS = 4, WITH_GELU = 32 };
enum { NOT_SUPPORTED = 15 };

/* Room for any of its opaque structs. */
typedef struct {
    uint64_t words[64];
} opaque;

#define FUNCTIONS(F)                                                                               \
    F(Create, (void **handle))                                                                     \
    F(MatmulDescInit_internal, (opaque *, size_t, int compute, int scale))                         \
    F(MatmulDescSetAttribute, (opaque *, int attribute, const void *, size_t))                     \
    F(MatrixLayoutInit_internal, (opaque *, size_t, int type, uint64_t, uint64_t, int64_t))        \
    F(MatmulPreferenceInit_internal, (opaque *, size_t))                                           \
    F(MatmulPreferenceSetAttribute, (opaque *, int attribute, const void *, size_t))               \
    F(MatmulAlgoGetHeuristic, (void *handle, opaque *, opaque *a, opaque *b, opaque *c, opaque *d, \
                               opaque *preference, int most, opaque *results, int *count))         \
    F(Matmul, (void *handle, opaque *, const float *alpha, const void *a, opaque *, const void *b, \
               opaque *, const float *beta, const void *c, opaque *, void *d, opaque *,            \
               opaque *algorithm, void *workspace, size_t, void *stream))

typedef struct {
    void *handle;
#define MEMBER(name, parameters) int(*name) parameters; /* NOLINT(bugprone-macro-parentheses) */
    FUNCTIONS(MEMBER)
} library;

static dc_status check(int result)
{
    if (result == 0)
        return DC_OK;
    return dc_fail(result == NOT_SUPPORTED ? DC_BAD_ARGUMENTS : DC_DEVICE_FAULT,
                   "cuBLASLt failed with status %d; choose the method wgmma or mma", result);
}

DC_HOST_PREPARE
{
    library *self = calloc(1, sizeof *self);
    dc_status status = self ? DC_OK : dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some");
#define FIND(name, parameters)                                                             \
    if (status == DC_OK)                                                                   \
        status = dc_find_function("libcublasLt.so.13 libcublasLt.so.12", "cublasLt" #name, \
                                  &self->name);
    FUNCTIONS(FIND)
    if (status == DC_OK)
        status = check(self->Create(&self->handle));
    if (status == DC_OK)
        *dc_state = self;
    else
        free(self);
    return status;
}

/* Calls a function unless an earlier one has failed. */
#define TRY(name, ...) result = result ? result : self->name(__VA_ARGS__)

static uint32_t alignment_of(const void *pointer)
{
    return 1U << __builtin_ctzll((uintptr_t)pointer | 256);
}

DC_HOST_FUNCTION
{
    const library *self = dc_state;
    const int type = DC_IS(f16) ? REAL_16F : REAL_16BF, transposed = OP_T, pitch = k ? k : 8;
    const int fused = BIAS * WITH_BIAS | DC_IS(relu) * WITH_RELU | DC_IS(gelu) * WITH_GELU;
    const uint32_t alignments[] = {alignment_of(b), alignment_of(a), alignment_of(c),
                                   alignment_of(c)};
    const size_t skipped = -(uintptr_t)partials % 256, room = WORKSPACE - skipped;
    const float one = 1, zero = 0;
    opaque product, of_a, of_b, of_c, preference, best;
    int result = 0, found = 0;
    if (m == 0 || n == 0)
        return DC_OK;

    TRY(MatmulDescInit_internal, &product, sizeof product, COMPUTE_32F, REAL_32F);
    TRY(MatmulDescSetAttribute, &product, DESC_TRANSA, &transposed, sizeof transposed);
    TRY(MatmulDescSetAttribute, &product, DESC_EPILOGUE, &(int){fused ? fused : PLAIN},
        sizeof fused);
    if (BIAS)
        TRY(MatmulDescSetAttribute, &product, DESC_BIAS_POINTER, &(const void *){biases},
            sizeof(void *));
    TRY(MatrixLayoutInit_internal, &of_a, sizeof of_a, type, k, m, pitch);
    TRY(MatrixLayoutInit_internal, &of_b, sizeof of_b, type, k, n, pitch);
    TRY(MatrixLayoutInit_internal, &of_c, sizeof of_c, type, n, m, n);
    TRY(MatmulPreferenceInit_internal, &preference, sizeof preference);
    TRY(MatmulPreferenceSetAttribute, &preference, PREF_WORKSPACE, &room, sizeof room);
    for (int i = 0; i < 4; i++)
        TRY(MatmulPreferenceSetAttribute, &preference, PREF_ALIGNMENT_OF_A + i, &alignments[i],
            sizeof *alignments);
    TRY(MatmulAlgoGetHeuristic, self->handle, &product, &of_b, &of_a, &of_c, &of_c, &preference, 1,
        &best, &found);
    result = result == 0 && found == 0 ? NOT_SUPPORTED : result;
    TRY(Matmul, self->handle, &product, &one, b, &of_b, a, &of_a, &zero, c, &of_c, c, &of_c, &best,
        (char *)partials + skipped, room, dc.stream);
    return check(result);
}
