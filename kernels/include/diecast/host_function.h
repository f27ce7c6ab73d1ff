/* What the file of a HOST_FUNCTION statement may define; docs/kernels.md is the manual. */
#ifndef DIECAST_HOST_FUNCTION_H
#define DIECAST_HOST_FUNCTION_H

#include <math.h>

#include "diecast/generated/launch.h"
#include "diecast/vectors.h"

#define DC_INLINE static inline DC_UNUSED

#define DC_PREPARE_PARAMETERS dc_where dc DC_UNUSED, void **dc_state DC_UNUSED

/* A tentative definition: it stays NULL unless DC_HOST_PREPARE is used. */
static dc_status (*dc_prepare_hook)(DC_PREPARE_PARAMETERS);

#define DC_HOST_PREPARE                                                      \
    static dc_status dc_prepare(DC_PREPARE_PARAMETERS);                      \
    static dc_status (*dc_prepare_hook)(DC_PREPARE_PARAMETERS) = dc_prepare; \
    static dc_status dc_prepare(DC_PREPARE_PARAMETERS)

#define DC_HOST_FUNCTION \
    static dc_status dc_host_body(dc_where dc DC_UNUSED, void *dc_state DC_UNUSED, DC_PARAMETERS)

#endif
