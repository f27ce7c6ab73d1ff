/* Allocates host memory that processes share, and host memory that lies between guards. */
#ifndef DIECAST_HARNESS_ALLOCATION_H
#define DIECAST_HARNESS_ALLOCATION_H

#include "diecast/generated/launch.h"

/* The alignment of the harness's arrays and args structs. */
enum { ALIGNMENT = 256 };

/* A guard is a region before or after an array, which a variant must not write. Under
 * AddressSanitizer there is none, because the sanitizer has its own and reports the source line. */
enum { GUARD_BYTES = DC_SANITIZED ? 0 : 64 << 10 };

static inline dc_status refuse_for_memory(void)
{
    dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some, or use a smaller case");
    return DC_OUT_OF_MEMORY;
}

/* Returns zeroed memory that stays shared after a fork, or NULL. */
void *share_memory(size_t bytes);
void free_shared(void *memory, size_t bytes);

/* Returns memory with room for a guard on each side, or NULL. Release it with free_guarded. */
unsigned char *allocate_guarded(size_t bytes);
void free_guarded(unsigned char *memory, size_t bytes);

/* Protects memory from allocate_guarded, which may be NULL. A wild write on the CPU then crashes
 * the variant that made it, and cannot make other variants fail. */
void make_read_only(unsigned char *memory, size_t bytes);

#endif
