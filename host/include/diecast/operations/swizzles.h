/* Reads and assigns a vector's components, called lanes here, in any order. The argument type is
 * the type of the vector. */
#ifndef DIECAST_SWIZZLES_H
#define DIECAST_SWIZZLES_H

#include "diecast/tokens.h"

/* vector.zyx is written DC_SWIZZLE(float4, vector, z, y, x). It takes 2, 3 or 4 lanes. The call of
 * the identity function works around nvcc 13.0, which crashes on accessing a member of a statement
 * expression. */
#define DC_SWIZZLE(type, vector, ...)                                                        \
    DC_OP(DC_RESIZED(type, __VA_ARGS__), dc_same)                                            \
    (__extension__({                                                                         \
        const type dc_whole = (vector);                                                      \
        const DC_RESIZED(type, __VA_ARGS__) dc_part = {DC_EACH_LANE (DC_READ, __VA_ARGS__)}; \
        dc_part;                                                                             \
    }))

/* vector.xy = value is written DC_SET_SWIZZLE(float4, vector, value, x, y). The value may use the
 * vector. The enum causes a compile error if a lane is named twice. */
#define DC_SET_SWIZZLE(type, vector, value, ...)               \
    __extension__({                                            \
        enum { DC_EACH_LANE (DC_ONCE, __VA_ARGS__) };          \
        const DC_RESIZED(type, __VA_ARGS__) dc_part = (value); \
        type *const dc_whole = &(vector);                      \
        (void)(DC_EACH_LANE (DC_WRITE, __VA_ARGS__));          \
    })

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names. */
#define DC_READ(lane, place) dc_whole.lane
#define DC_WRITE(lane, place) dc_whole->lane = dc_part.place
#define DC_ONCE(lane, place) dc_swizzle_assigns_to_##lane
/* NOLINTEND(bugprone-macro-parentheses) */

#define DC_LANE_COUNT(...) DC_FIFTH(__VA_ARGS__, 4, 3, 2, 1, 0)
#define DC_FIFTH(a, b, c, d, fifth, ...) fifth
#define DC_EACH_LANE(each, ...) DC_PASTE(DC_EACH_OF_, DC_LANE_COUNT(__VA_ARGS__))(each, __VA_ARGS__)
#define DC_EACH_OF_2(each, a, b) each(a, x), each(b, y)
#define DC_EACH_OF_3(each, a, b, c) each(a, x), each(b, y), each(c, z)
#define DC_EACH_OF_4(each, a, b, c, d) each(a, x), each(b, y), each(c, z), each(d, w)

#define DC_RESIZED(type, ...) DC_PASTE(DC_PASTE(DC_STEM_OF_, type), DC_LANE_COUNT(__VA_ARGS__))
#define DC_STEM_OF_float2 float
#define DC_STEM_OF_float3 float
#define DC_STEM_OF_float4 float
#define DC_STEM_OF_double2 double
#define DC_STEM_OF_double3 double
#define DC_STEM_OF_double4 double
#define DC_STEM_OF_int2 int
#define DC_STEM_OF_int3 int
#define DC_STEM_OF_int4 int
#define DC_STEM_OF_uint2 uint
#define DC_STEM_OF_uint3 uint
#define DC_STEM_OF_uint4 uint
#define DC_STEM_OF_longlong2 longlong
#define DC_STEM_OF_longlong3 longlong
#define DC_STEM_OF_longlong4 longlong
#define DC_STEM_OF_ulonglong2 ulonglong
#define DC_STEM_OF_ulonglong3 ulonglong
#define DC_STEM_OF_ulonglong4 ulonglong

#endif
