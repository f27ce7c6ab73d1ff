/* Chooses a back end, from the caller's dc_where, the environment, the build and the machine. */
#ifndef DIECAST_CORE_RESOLVE_H
#define DIECAST_CORE_RESOLVE_H

#include "core/backend.h"

/* The table of a back end; NULL for DC_DEFAULT, and for any value that is not a back end. */
const dc_backend_table *dc_table_of(dc_backend backend);

/* The targets that a family was built for, as a bit set of dc_target. */
static inline unsigned dc_targets_of(const dc_family *family)
{
    return family->has_cuda * DC_TARGET_CUDA | family->has_cpu * DC_TARGET_CPU;
}

/* Checks where->backend, and replaces DC_DEFAULT by the back end that suits code which was built
 * for these targets. */
dc_status dc_resolve(dc_where *where, unsigned targets);

/* Resolves where for the targets that the runtime was built for, and enters its back end. */
dc_status dc_enter(dc_where *where, const dc_backend_table **table);

#endif
