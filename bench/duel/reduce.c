/* Each float variant of reduce against CUB. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "duel.h"
#include "peers/peers.h"
#include "reduce.h"

enum { VALUES = 1 << 28, SCRATCH_BYTES = 1 << 20 };

typedef struct {
    int id;
    reduce_args args;
} entry;

static dc_status run_ours(void *context)
{
    const entry *self = context;
    return reduce_kernels[self->id](&self->args);
}

static dc_status run_cub(void *context)
{
    entry *self = context;
    return from_peer(peer_reduce(reduce_op_of(self->id), self->args.values, VALUES,
                                 self->args.result, &self->args.dc_scratch));
}

static dc_status time_and_check(job *work, entry *self, float want, double *seconds)
{
    float got = NAN;
    dc_status status = dc_zero(GPU, self->args.result, sizeof got);
    if (status == DC_OK)
        status = time_job(work, self, seconds);
    if (status == DC_OK)
        status = dc_download(GPU, &got, self->args.result, sizeof got);
    if (status == DC_OK && !(fabsf(got - want) <= 1e-5F * want))
        return dc_fail(DC_DEVICE_FAULT, "%s gave %g for %s, and the reference %g",
                       work == run_cub ? "CUB" : "reduce", (double)got, reduce_name(self->id),
                       (double)want);
    return status;
}

static dc_status race(const float *on_host, entry self)
{
    dc_status status = DC_OK;
    int solved_op = -1;
    float want = NAN;
    printf("\n%-30s %9s %7s %9s %7s\n", "reduce, 2^28 floats", "us", "GB/s", "CUB us", "of CUB");
    for (self.id = 1; status == DC_OK && self.id < REDUCE_COUNT; self.id++) {
        if (!reduce_built(self.id) || reduce_type_of(self.id) != REDUCE_TYPE_F32)
            continue;
        if (solved_op != reduce_op_of(self.id))
            status = reduce_reference(
                self.id, &(reduce_args){.n = VALUES, .values = on_host, .result = &want});
        solved_op = reduce_op_of(self.id);

        double ours = 0, theirs = 0;
        if (status == DC_OK)
            status = time_and_check(run_ours, &self, want, &ours);
        if (status == DC_OK)
            status = time_and_check(run_cub, &self, want, &theirs);
        if (status == DC_OK)
            printf("%-30s %9.1f %7.0f %9.1f %7.3f\n", reduce_name(self.id), ours * 1e6,
                   sizeof(float) * VALUES / ours / 1e9, theirs * 1e6, theirs / ours);
    }
    return status;
}

dc_status duel_reduce(void)
{
    float *on_host = dc_alloc(HOST, sizeof(float) * VALUES);
    if (!on_host)
        return DC_OUT_OF_MEMORY;
    unsigned short seed[3] = {1};
    for (int i = 0; i < VALUES; i++)
        on_host[i] = 1 + (float)erand48(seed);

    void *values = dc_upload(GPU, on_host, sizeof(float) * VALUES);
    void *result = dc_alloc(GPU, sizeof(float)), *scratch = dc_alloc(GPU, SCRATCH_BYTES);
    const reduce_args args = {GPU, VALUES, values, result, {scratch, SCRATCH_BYTES}};
    dc_status status =
        values && result && scratch ? race(on_host, (entry){.args = args}) : DC_OUT_OF_MEMORY;
    dc_free(GPU, values);
    dc_free(GPU, result);
    dc_free(GPU, scratch);
    dc_free(HOST, on_host);
    return status;
}
