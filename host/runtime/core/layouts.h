/* The arrays that have STRIDES. Such an array's length is its span: the elements from its first to
 * its last, with the gaps between them. */
#ifndef DIECAST_CORE_LAYOUTS_H
#define DIECAST_CORE_LAYOUTS_H

#include "diecast/generated/family.h"

/* Refuses a negative stride, and a written array whose elements might coincide. The lengths must
 * have been checked. */
dc_status dc_check_layouts(const dc_call *call);

#endif
