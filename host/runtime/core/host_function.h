/* Runs the variants that are host functions, and keeps their state for each CUDA context. */
#ifndef DIECAST_CORE_HOST_FUNCTION_H
#define DIECAST_CORE_HOST_FUNCTION_H

#include "diecast/generated/family.h"

static inline bool dc_is_host_function(const dc_variant *variant)
{
    return variant->host.target != DC_TARGET_NONE;
}

/* Runs the variant's DC_HOST_PREPARE, once for each context. Does not read the call's arguments. */
dc_status dc_host_prepare(const dc_call *call);

dc_status dc_host_launch(const dc_call *call);

#endif
