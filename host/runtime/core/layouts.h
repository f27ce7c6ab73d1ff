/* The arrays that have STRIDES. Such an array's length is its span: the elements from its first to
 * its last, with the gaps between them. */
#ifndef DIECAST_CORE_LAYOUTS_H
#define DIECAST_CORE_LAYOUTS_H

#include "diecast/generated/family.h"

/* NULL if that array of the call has no STRIDES. */
static inline const dc_layout *dc_layout_of(const dc_call *call, ptrdiff_t array)
{
    return call->layouts && call->layouts[array].rank > 0 ? &call->layouts[array] : NULL;
}

/* Refuses a negative stride, and a written array whose elements might coincide. The lengths must
 * have been checked. */
dc_status dc_check_layouts(const dc_call *call);

#endif
