#include "allocation.h"

#include <stdlib.h>
#include <sys/mman.h>

void *share_memory(size_t bytes)
{
    void *memory = mmap(NULL, bytes ? bytes : 1, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some, or narrow VARIANTS");
    return memory == MAP_FAILED ? NULL : memory;
}

void free_shared(void *memory, size_t bytes)
{
    if (memory)
        munmap(memory, bytes ? bytes : 1);
}

/* AddressSanitizer checks only memory that comes from malloc. */
unsigned char *allocate_guarded(size_t bytes)
{
    void *memory = NULL;
    if (DC_SANITIZED)
        return posix_memalign(&memory, ALIGNMENT, bytes) == 0 ? memory : NULL;
    memory = mmap(NULL, bytes + 2 * (size_t)GUARD_BYTES, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : (unsigned char *)memory + GUARD_BYTES;
}

void free_guarded(unsigned char *memory, size_t bytes)
{
    if (DC_SANITIZED)
        free(memory);
    else if (memory)
        munmap(memory - GUARD_BYTES, bytes + 2 * (size_t)GUARD_BYTES);
}

void make_read_only(unsigned char *memory, size_t bytes)
{
    if (memory && !DC_SANITIZED)
        mprotect(memory - GUARD_BYTES, bytes + 2 * (size_t)GUARD_BYTES, PROT_READ);
}
