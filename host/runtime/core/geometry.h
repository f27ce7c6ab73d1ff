/* Checks the grid, the block and the shared memory of a pass against CUDA's limits. */
#ifndef DIECAST_CORE_GEOMETRY_H
#define DIECAST_CORE_GEOMETRY_H

#include "diecast/generated/family.h"

/* Also converts the thread counts of a COVER into block counts. */
dc_status dc_settle_geometry(const dc_pass *pass, dc_geometry *geometry);

#endif
