/* Checks the grid, the block, the cluster and the shared memory of a pass against CUDA's limits. */
#ifndef DIECAST_CORE_GEOMETRY_H
#define DIECAST_CORE_GEOMETRY_H

#include "diecast/generated/family.h"

/* Also converts the thread counts of a COVER into counts of blocks, in whole clusters. asked may be
 * NULL. */
dc_status dc_settle_geometry(bool covers, const dc_attributes *asked, dc_geometry *geometry);

#endif
