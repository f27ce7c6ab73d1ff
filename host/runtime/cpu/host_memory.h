/* How much of the host's memory this process may still allocate. */
#ifndef DIECAST_CPU_HOST_MEMORY_H
#define DIECAST_CPU_HOST_MEMORY_H

#include <stddef.h>

/* root is the folder that holds proc and sys. It is "" except in tests. */
size_t dc_host_memory_left(const char *root);

#endif
