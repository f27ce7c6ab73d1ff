/* The interface between the harness and the tracked copy of a kernel. Not for users. */
#ifndef DIECAST_TRACKING_H
#define DIECAST_TRACKING_H

#include "diecast/generated/launch.h"

/* The distance between __shared__ variables. A GPU allows them 48 KiB, so an index that is out of
 * range falls in a gap. */
#define DC_TRACKED_SPACING 65536

/* The sections that hold a kernel's variables: those that are __shared__, those that start as zero,
 * and the others. */
enum { DC_SHARED_SECTION, DC_ZEROED_SECTION, DC_DATA_SECTION, DC_SECTION_COUNT };

typedef struct {
    void (*const *passes)(void **parameters); /* each runs one thread */
    const char *variables;                    /* what m4/scripts/variables.awk wrote */
    void *origins[DC_SECTION_COUNT];          /* the addresses that its offsets start from */
} dc_tracked_code;

/* Returns the block's dynamic shared memory, and names it for reports. */
void *dc_tracked_dynamic_shared(const char *name, size_t element_size);

void dc_tracked_fence(bool is_for_block);

#endif
