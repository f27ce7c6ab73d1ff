/* The operations that the harness needs of a back end, beyond those of the runtime's
 * dc_backend_table. A process uses at most one GPU. */
#ifndef DIECAST_HARNESS_DEVICE_TABLE_H
#define DIECAST_HARNESS_DEVICE_TABLE_H

#include "agreement.h"
#include "diecast.h"

typedef struct {
    /* Gives the driver's CUDA version, such as 13000, or 0 if the device has no driver. */
    dc_status (*driver_version)(int *version);

    /* upload copies from the host into existing memory, and waits for the copy to finish. copy
     * enqueues a copy within the device. */
    dc_status (*upload)(dc_where where, void *to, const void *host, size_t bytes);
    dc_status (*copy)(dc_where where, void *to, const void *from, size_t bytes);

    /* Computes a checksum on the device, and may read up to 7 bytes past the end. It is NULL unless
     * the back end has_own_memory. */
    dc_status (*checksum)(dc_where where, const void *memory, size_t bytes, uint64_t *sum);

    /* Compares two arrays on the device, and waits for the result. */
    dc_status (*compare)(dc_where where, array_pair pair, disagreement *found);

    /* The remaining members are for timing. They are zero if the back end cannot be timed. */

    /* flush_cache enqueues a read of a buffer of zeros, whose size flush_size gives. */
    dc_status (*flush_size)(size_t *bytes);
    dc_status (*flush_cache)(dc_where where, void *zeros, size_t bytes);

    /* stop_timer waits for the work that was enqueued after start_timer, and gives its duration. */
    dc_status (*start_timer)(dc_where where);
    dc_status (*stop_timer)(dc_where where, double *seconds);

    /* The size of the copy that measures the bandwidth, as a multiple of flush_size. */
    size_t copy_size_factor;
} device_table;

#endif
