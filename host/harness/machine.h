/* Finds out which device and how many threads the harness has to run on. */
#ifndef DIECAST_HARNESS_MACHINE_H
#define DIECAST_HARNESS_MACHINE_H

#include "core/backend.h"

typedef struct {
    dc_backend backend; /* the default back end, which is the one that is timed */
    bool has_gpu;       /* the default back end is a GPU */
    char device[DC_DEVICE_SIZE];
    int driver; /* the driver's CUDA version, such as 13000; 0 without a GPU */
    int threads;
    double copy_bandwidth; /* bytes read and written in a second; 0 if not measured */
} machine;

/* Opens the device in a child process, so that the caller can still fork workers afterwards. */
dc_status detect_machine(machine *found, bool measures_bandwidth);

#endif
