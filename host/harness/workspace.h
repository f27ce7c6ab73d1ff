/* Keeps a trial's arrays in the memory of one back end, launches variants on them, and detects
 * stray writes. */
#ifndef DIECAST_HARNESS_WORKSPACE_H
#define DIECAST_HARNESS_WORKSPACE_H

#include "compare.h"
#include "core/error.h"
#include "device_table.h"
#include "trial.h"

/* The back end's copy of one array. */
typedef struct {
    unsigned char *memory; /* between guards */
    size_t bytes;
    size_t shift;      /* how far it starts from a multiple of ALIGNMENT */
    size_t max_bytes;  /* for a SCRATCH array, the most that any variant has needed so far */
    uint64_t checksum; /* for an IN array, if the device computes checksums */

    /* For an output, results of keep_copy: its initial contents and guards, and the values that
     * resident.c compares it with. */
    unsigned char *original, *expected;
    measure measure; /* of expected */
} buffer;

/* For the check of MAY_OVERLAP. It is all zeros in any other launch. */
typedef struct {
    unsigned char *contents; /* what the output starts with, between guards */
    int input, output;
    bool is_one_array; /* the kernel gets the output for the input too */
} sharing;

typedef struct {
    const trial *data;
    sharing sharing;
    dc_where where;
    const device_table *device;
    buffer *buffers;
    bool has_inputs;  /* the IN arrays and the originals are sound, and need no new upload */
    outcome expected; /* identifies the outcome that the buffers have copies of; not owned */
} workspace;

dc_status open_workspace(workspace *space, const trial *data, dc_backend backend);
void close_workspace(workspace *space);

/* Returns a copy of host memory that the back end can read, which is that memory itself on the CPU.
 * Returns NULL if the device is short of memory. */
unsigned char *keep_copy(const workspace *space, unsigned char *host, size_t bytes);

/* Frees the copies of the expected outputs. */
void forget_expected(workspace *space);

/* Gives every array its initial contents and its guards, for a checked launch of the variant id. */
dc_status reset_workspace(workspace *space, int id);

dc_status launch_in_workspace(const workspace *space, int id);

/* Like launch_in_workspace, but gives the call to start, with context as the call's context. */
dc_status start_in_workspace(const workspace *space, int id, dc_status (*start)(const dc_call *),
                             void *context);

/* Moves an array that is not SCRATCH, so that it starts this far from a multiple of ALIGNMENT. Call
 * reset_workspace afterwards. */
dc_status shift_array(workspace *space, int index, size_t shift);

/* If an input or a guard has changed, describes the change in stray_write. */
dc_status find_stray_write(const workspace *space, dc_message *stray_write);

dc_status download_outputs(const workspace *space, outcome *actual);

/* Both of the above. */
dc_status collect_outputs(const workspace *space, outcome *actual, dc_message *stray_write);

/* Prepares for timed launches of any variant that reset_workspace has been called for. */
dc_status prepare_timing(workspace *space);

/* Enqueues copies that restore the INOUT arrays. */
dc_status restore_workspace(const workspace *space);

#endif
