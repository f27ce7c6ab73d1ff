/* What a dc_tensor_map holds on the CPU. */
#ifndef DIECAST_CPU_TENSOR_MAP_H
#define DIECAST_CPU_TENSOR_MAP_H

#include "diecast/generated/family.h"

/* A map points to its request, which lasts as long as the launch does. */
typedef struct {
    const dc_map_request *request;
    const dc_tensor_map *home; /* a GPU faults on a map that has been copied elsewhere */
} dc_cpu_map;

/* Call this once the arrays are in place. */
static inline void dc_encode_cpu_maps(const dc_call *call)
{
    for (const dc_map_request *one = call->maps; one && one->name; one++)
        memcpy(one->map, &(dc_cpu_map){one, one->map}, sizeof(dc_cpu_map));
}

#endif
