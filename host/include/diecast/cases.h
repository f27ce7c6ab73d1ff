/* The macros of dc_cases.c and dc_case.inc. Not for users. */
#ifndef DIECAST_CASES_H
#define DIECAST_CASES_H

#include <float.h>
#include <math.h>

#include "diecast/generated.h"
#include "diecast/harness.h"
#include "diecast/vectors.h"

/* CUDA 13 deprecates some of the vector types below, whether or not the manifest uses them. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* The formatter cannot lay out _Generic. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

#define DC_VECTORS_OF(name, part) name##2: (part)0, name##3: (part)0, name##4: (part)0

/* A value of the type of an element's parts. */
#define DC_PART_OF(type) _Generic(*(type *)0,                                               \
    DC_VECTORS_OF(char, signed char), DC_VECTORS_OF(uchar, unsigned char),                  \
    DC_VECTORS_OF(short, short), DC_VECTORS_OF(ushort, unsigned short),                     \
    DC_VECTORS_OF(int, int), DC_VECTORS_OF(uint, unsigned),                                 \
    DC_VECTORS_OF(longlong, long long), DC_VECTORS_OF(ulonglong, unsigned long long),       \
    DC_VECTORS_OF(float, float), DC_VECTORS_OF(double, double),                             \
    dc_complex64: 0.0F, dc_complex128: 0.0, default: *(type *)0)

#define DC_NUMBER_IN(type) (dc_number){DC_KIND_OF(DC_PART_OF(type)), sizeof DC_PART_OF(type)}

#define DC_MADE_OF(form, type, part)                                                        \
    _Static_assert(DC_KIND_OF(DC_PART_OF(part)) != DC_NOT_A_NUMBER &&                       \
                   sizeof(type) % sizeof(part) == 0,                                        \
                   "MADE_OF needs a type of number whose size divides the element's");      \
    (form)->number = DC_NUMBER_IN(part)

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* Every back end gets the same data, so nothing else may depend on dc_on. */
#define DC_ONLY_IF(condition)                        \
    do {                                             \
        const dc_backend dc_on DC_UNUSED = dc_place; \
        dc_this->applies = (condition);              \
    } while (0)

#define DC_RANGE(form, least, most) \
    (form)->has_range = true, (form)->low = (least), (form)->high = (most)

#endif
