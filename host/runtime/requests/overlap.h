/* Refuses a request in which a written array shares memory with another, unless MAY_OVERLAP names
 * the two and they are the same array. */
#ifndef DIECAST_REQUESTS_OVERLAP_H
#define DIECAST_REQUESTS_OVERLAP_H

#include "diecast/description.h"

/* The arrays must have passed dc_measure_operand. */
dc_status dc_check_overlaps(const dc_request *request);

#endif
