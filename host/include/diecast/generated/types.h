/* Macros that find which number type a type is made of, for dc_cases.c and dc_description.c. Not
 * for users. */
#ifndef DIECAST_TYPES_H
#define DIECAST_TYPES_H

#include "diecast/generated/binder.h"
#include "diecast/vectors.h"

/* CUDA 13 deprecates some of the vector types below, whether or not the manifest uses them. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* The formatter cannot lay out _Generic. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

#define DC_VECTORS_OF(name, part) DC_IF_ALL_VECTORS(name##1: (part)0,)                      \
    name##2: (part)0, name##3: (part)0, name##4: (part)0

/* Without diecast/all_vectors.h, a name such as long2 may be the user's own. */
#ifdef DIECAST_ALL_VECTORS_H
#define DC_IF_ALL_VECTORS(...) __VA_ARGS__
#else
#define DC_IF_ALL_VECTORS(...)
#endif

/* An expression of the component type if type is a vector, and otherwise of type itself. */
#define DC_LANE_OF(type) _Generic(*(type *)0,                                               \
    DC_VECTORS_OF(char, signed char), DC_VECTORS_OF(uchar, unsigned char),                  \
    DC_VECTORS_OF(short, short), DC_VECTORS_OF(ushort, unsigned short),                     \
    DC_VECTORS_OF(int, int), DC_VECTORS_OF(uint, unsigned),                                 \
    DC_IF_ALL_VECTORS(DC_VECTORS_OF(long, long), DC_VECTORS_OF(ulong, unsigned long),)      \
    DC_VECTORS_OF(longlong, long long), DC_VECTORS_OF(ulonglong, unsigned long long),       \
    DC_VECTORS_OF(float, float), DC_VECTORS_OF(double, double),                             \
    dc_half2: (dc_half){0}, dc_bfloat162: (dc_bfloat16){0}, default: *(type *)0)

/* Like DC_LANE_OF, but also treats a complex number as a vector of two reals. */
#define DC_PART_OF(type) _Generic(*(type *)0,                                               \
    dc_complex64: 0.0F, dc_complex128: 0.0, default: DC_LANE_OF(type))

#define DC_CHECK_MADE_OF(type, part)                                                        \
    _Static_assert(DC_KIND_OF(DC_PART_OF(part)) != DC_NOT_A_NUMBER &&                       \
                   sizeof(type) % sizeof(part) == 0,                                        \
                   "MADE_OF needs a type of number whose size divides the element's")

#define DC_IS_STRUCT(type) (DC_KIND_OF(DC_LANE_OF(type)) == DC_NOT_A_NUMBER)

/* The initializer of a dc_type. part is the type in MADE_OF, or type itself if there is none. */
#define DC_DESCRIBE_TYPE(type, part)                                                        \
    {DC_QUOTE(type),                                                                        \
     DC_IS_STRUCT(type) ? DC_KIND_OF(DC_LANE_OF(part)) : DC_KIND_OF(DC_LANE_OF(type)),      \
     DC_IS_STRUCT(type) ? sizeof DC_LANE_OF(part) : sizeof DC_LANE_OF(type),                \
     sizeof(type), _Alignof(type), DC_IS_STRUCT(type)}

/* The first three members of a dc_member's initializer. */
#define DC_MEMBER_OF(args, name)                                                            \
    offsetof(args, name), sizeof(__typeof__(((args *)0)->name)), DC_KIND_OF(((args *)0)->name)

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
