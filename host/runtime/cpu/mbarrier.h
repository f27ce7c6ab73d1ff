/* The state of an mbarrier, which counts both arrivals and the bytes of copies. */
#ifndef DIECAST_CPU_MBARRIER_H
#define DIECAST_CPU_MBARRIER_H

#include "cpu/primitive.h"

/* Complains unless the pointer could be an mbarrier, and returns its shared address. */
uint32_t dc_find_mbarrier(const dc_primitive *call, const uint64_t *barrier);

/* Counts arrivals, and adds to the bytes that are awaited, at a block of the cluster. That may
 * complete the phase. */
void dc_update_mbarrier(const dc_primitive *call, const dc_block *owner, uint32_t address,
                        int arrivals, int bytes);

#endif
