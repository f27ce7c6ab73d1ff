/* diecast/vectors.h, and CUDA's rarer vector types: those of one component, those of long, and
 * CUDA 13's with a stated alignment. They are apart because a host program may be using names such
 * as float1 for itself. A kernel gets this header if it names one of them. */
#ifndef DIECAST_ALL_VECTORS_H
#define DIECAST_ALL_VECTORS_H

#include "diecast/vectors.h"

#ifdef DC_DEFINES_VECTORS

DC_VECTOR_TYPES(long, long)
DC_VECTOR_TYPES(ulong, unsigned long)

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define DC_SINGLE(name, type)              \
    typedef struct {                       \
        type x;                            \
    } name;                                \
    static inline name make_##name(type x) \
    {                                      \
        name vector = {x};                 \
        return vector;                     \
    }
#define DC_ALIGNED_FOUR(name, type, bytes)                         \
    typedef struct __attribute__((aligned(bytes))) {               \
        type x, y, z, w;                                           \
    } name;                                                        \
    static inline name make_##name(type x, type y, type z, type w) \
    {                                                              \
        name vector = {x, y, z, w};                                \
        return vector;                                             \
    }
#define DC_OF_8_BYTES(stem, type) \
    DC_SINGLE(stem##1, type)      \
    DC_ALIGNED_FOUR(stem##4_16a, type, 16) DC_ALIGNED_FOUR(stem##4_32a, type, 32)
/* NOLINTEND(bugprone-macro-parentheses) */

DC_SINGLE(char1, signed char)
DC_SINGLE(uchar1, unsigned char)
DC_SINGLE(short1, short)
DC_SINGLE(ushort1, unsigned short)
DC_SINGLE(int1, int)
DC_SINGLE(uint1, unsigned)
DC_SINGLE(float1, float)
DC_OF_8_BYTES(long, long)
DC_OF_8_BYTES(ulong, unsigned long)
DC_OF_8_BYTES(longlong, long long)
DC_OF_8_BYTES(ulonglong, unsigned long long)
DC_OF_8_BYTES(double, double)

#undef DC_SINGLE
#undef DC_ALIGNED_FOUR
#undef DC_OF_8_BYTES

#endif
#endif
