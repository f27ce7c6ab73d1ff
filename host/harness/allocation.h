/* Host memory: shared between processes, or between guards. */
#ifndef DIECAST_HARNESS_ALLOCATION_H
#define DIECAST_HARNESS_ALLOCATION_H

#include "diecast/generated/launch.h"

enum { ALIGNMENT = 256 };

/* Bytes on each side of an array. AddressSanitizer has its own, and names the line. */
enum { GUARD = DC_SANITIZED ? 0 : 64 << 10 };

static inline dc_status refuse_for_memory(void)
{
    dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some, or use a smaller case");
    return DC_OUT_OF_MEMORY;
}

/* Zeroed memory that survives a fork, or NULL. */
void *share_memory(size_t bytes);

/* Host memory with room for guards, which free_guarded takes back. */
unsigned char *allocate_guarded(size_t bytes);
void free_guarded(unsigned char *memory, size_t bytes);

void seal(unsigned char *memory, size_t bytes);

#endif
