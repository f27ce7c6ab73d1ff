/* The macros that the generated files dc_cases.c and dc_case.inc use. They are not for users. */
#ifndef DIECAST_CASES_H
#define DIECAST_CASES_H

#include <float.h>
#include <math.h>

#include "diecast/generated/harness.h"
#include "diecast/generated/types.h"

/* The dc_number of an array whose elements have this type. */
#define DC_NUMBER_IN(type) ((dc_number){DC_KIND_OF(DC_PART_OF(type)), sizeof DC_PART_OF(type)})

#define DC_MADE_OF(spec, type, part) \
    DC_CHECK_MADE_OF(type, part);    \
    (spec)->number = DC_NUMBER_IN(part)

/* dc_on is declared only within the condition. Every back end must get the same data, so no other
 * expression of a case may depend on the back end. */
#define DC_ONLY_IF(condition)                               \
    do {                                                    \
        const dc_backend dc_on DC_UNUSED = dc_case_backend; \
        dc_this->applies = (condition);                     \
    } while (0)

/* For the strides that a case omits. dc_reach is the span of the dimensions so far. Rows are kept
 * apart by a multiple of 16 elements, which leaves them as well aligned as they were. */
#define DC_REACH_OVER(dimension, stride) \
    dc_reach += max((int64_t)(dimension)-1, 0) * (int64_t)(stride)
#define DC_RAISE_STRIDE(name, gaps) \
    name = dc_args->name =          \
        max((int64_t)(name), dc_reach + (dc_reach > 1 ? 16 : 1) * (int64_t)(gaps))

/* Records the setting if a real argument has lost a fraction to a division of integers. */
#define DC_QUESTION_DIVISION(argument, exact, setting)           \
    if (_Generic(argument, float                                 \
                 : true, double                                  \
                 : true, default                                 \
                 : false) &&                                     \
        fabs((double)(argument) - (exact)) > 1e-6 * fabs(exact)) \
    dc_this->truncated_setting = (setting)

/* Records the range that RANDOM gives. */
#define DC_RANGE(spec, minimum, maximum) \
    (spec)->has_range = true, (spec)->low = (minimum), (spec)->high = (maximum)

#endif
