/* Memory and synchronization on the back end that a dc_where names; see also diecast.h. */
#ifndef DIECAST_CORE_MEMORY_H
#define DIECAST_CORE_MEMORY_H

#include "diecast.h"

/* Like dc_upload, or like dc_alloc if host is NULL, but returns a status. */
dc_status dc_allocate(dc_where where, const void *host, size_t bytes, void **memory);

#endif
