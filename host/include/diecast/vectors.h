/* CUDA's usual vector types, with CUDA's sizes and alignments, and their make_ functions;
 * diecast/all_vectors.h has the rest. If CUDA's headers are on the include path, their definitions
 * are used, so that a program may include CUDA's headers too. */
#ifndef DIECAST_VECTORS_H
#define DIECAST_VECTORS_H

#if !defined(DIECAST_ON_CPU_H) && __has_include(<vector_functions.h>)
/* CUDA 13 deprecates double4 in favour of types that the CPU back end lacks. */
#ifndef __NV_NO_VECTOR_DEPRECATION_DIAG
#define __NV_NO_VECTOR_DEPRECATION_DIAG
#endif
#include <vector_functions.h>
#else
#define DC_DEFINES_VECTORS

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define DC_VECTOR_TYPES(name, type)                                                     \
    typedef struct __attribute__((aligned(2 * sizeof(type)))) {                         \
        type x, y;                                                                      \
    } name##2;                                                                          \
    typedef struct {                                                                    \
        type x, y, z;                                                                   \
    } name##3;                                                                          \
    typedef struct __attribute__((aligned(sizeof(type) < 4 ? 4 * sizeof(type) : 16))) { \
        type x, y, z, w;                                                                \
    } name##4;                                                                          \
    static inline name##2 make_##name##2(type x, type y)                                \
    {                                                                                   \
        name##2 vector = {x, y};                                                        \
        return vector;                                                                  \
    }                                                                                   \
    static inline name##3 make_##name##3(type x, type y, type z)                        \
    {                                                                                   \
        name##3 vector = {x, y, z};                                                     \
        return vector;                                                                  \
    }                                                                                   \
    static inline name##4 make_##name##4(type x, type y, type z, type w)                \
    {                                                                                   \
        name##4 vector = {x, y, z, w};                                                  \
        return vector;                                                                  \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DC_VECTOR_TYPES(char, signed char)
DC_VECTOR_TYPES(uchar, unsigned char)
DC_VECTOR_TYPES(short, short)
DC_VECTOR_TYPES(ushort, unsigned short)
DC_VECTOR_TYPES(int, int)
DC_VECTOR_TYPES(uint, unsigned)
DC_VECTOR_TYPES(longlong, long long)
DC_VECTOR_TYPES(ulonglong, unsigned long long)
DC_VECTOR_TYPES(float, float)
DC_VECTOR_TYPES(double, double)

typedef uint3 dim3;

#endif
#endif
