/* Checks a call's tensor maps against the limits of the copy engine, on every back end. */
#ifndef DIECAST_CORE_TENSOR_MAPS_H
#define DIECAST_CORE_TENSOR_MAPS_H

#include "diecast/generated/family.h"

/* The lengths of the arrays must have been checked. */
dc_status dc_check_tensor_maps(const dc_call *call);

/* The bytes from one index of a dimension to the next. */
int64_t dc_map_stride(const dc_map_request *request, int dimension);

/* A map is blank if its condition is false, or its array is empty or absent. The kernel must not
 * use it then. Ask once the SCRATCH arrays have been placed. */
bool dc_is_blank(const dc_map_request *request);

#endif
