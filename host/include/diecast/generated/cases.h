/* The macros of dc_cases.c and dc_case.inc. Not for users. */
#ifndef DIECAST_CASES_H
#define DIECAST_CASES_H

#include <float.h>
#include <math.h>

#include "diecast/generated/harness.h"
#include "diecast/generated/types.h"

#define DC_NUMBER_IN(type) ((dc_number){DC_KIND_OF(DC_PART_OF(type)), sizeof DC_PART_OF(type)})

#define DC_MADE_OF(form, type, part) \
    DC_CHECK_MADE_OF(type, part);    \
    (form)->number = DC_NUMBER_IN(part)

/* Every back end gets the same data, so nothing else may depend on dc_on. */
#define DC_ONLY_IF(condition)                        \
    do {                                             \
        const dc_backend dc_on DC_UNUSED = dc_place; \
        dc_this->applies = (condition);              \
    } while (0)

#define DC_RANGE(form, least, most) \
    (form)->has_range = true, (form)->low = (least), (form)->high = (most)

#endif
