/* Keeps a trial's arrays on a device, launches variants on them, and looks for stray writes. */
#ifndef DIECAST_HARNESS_STAGE_H
#define DIECAST_HARNESS_STAGE_H

#include "core/error.h"
#include "device_table.h"
#include "trial.h"

typedef struct {
    unsigned char *memory;    /* between guards */
    size_t bytes, most_bytes; /* of scratch: for this variant, and for any so far */
    void *original;           /* of an INOUT array, while it is timed */
    uint64_t checksum;        /* of an IN array on a GPU */
} buffer;

typedef struct {
    const trial *data;
    dc_where where;
    const device_table *device;
    buffer *buffers;
    bool has_inputs;
} stage;

dc_status open_stage(stage *set, const trial *data, dc_backend backend);
void close_stage(stage *set);

/* Gives every array its first contents and its guards. */
dc_status reset_stage(stage *set, int id);

dc_status launch_on_stage(const stage *set, int id);

/* Fetches the outputs. If anything else has changed, it says what in trespass. */
dc_status collect(stage *set, outcome *got, dc_message *trespass);

/* Readies the stage for any variant that it has been reset for, and for restore_stage. */
dc_status prepare_timing(stage *set);
dc_status restore_stage(const stage *set);

#endif
