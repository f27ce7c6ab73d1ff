/* Finds out what there is to run on. */
#ifndef DIECAST_HARNESS_MACHINE_H
#define DIECAST_HARNESS_MACHINE_H

#include "core/backend.h"

typedef struct {
    dc_backend backend; /* the default, on which times are taken */
    bool has_gpu;
    char device[DC_DEVICE_SIZE];
    int driver, threads;   /* the driver's CUDA version, such as 13000 */
    double copy_bandwidth; /* bytes read and written in a second; 0 if not measured */
} machine;

dc_status survey_machine(machine *found, bool measures_bandwidth);

#endif
