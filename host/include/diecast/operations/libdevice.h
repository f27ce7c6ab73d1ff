/* Makes each row of libdevice_table.h an operation of DC_NUMBER. */

#ifndef DC_SHAPE_x

/* A shape is a signature: the result type, the parameter list, and the names of the parameters. */
#define DC_SHAPE_x DC_NUMBER, (DC_NUMBER x), x
#define DC_SHAPE_xy DC_NUMBER, (DC_NUMBER x, DC_NUMBER y), x, y
#define DC_SHAPE_xyz DC_NUMBER, (DC_NUMBER x, DC_NUMBER y, DC_NUMBER z), x, y, z
#define DC_SHAPE_xyzw DC_NUMBER, (DC_NUMBER x, DC_NUMBER y, DC_NUMBER z, DC_NUMBER w), x, y, z, w
#define DC_SHAPE_xn DC_NUMBER, (DC_NUMBER x, int n), x, n
#define DC_SHAPE_nx DC_NUMBER, (int n, DC_NUMBER x), n, x
#define DC_SHAPE_array DC_NUMBER, (int n, const DC_NUMBER *x), n, x
#define DC_SHAPE_frexp DC_NUMBER, (DC_NUMBER x, int *exponent), x, exponent
#define DC_SHAPE_modf DC_NUMBER, (DC_NUMBER x, DC_NUMBER * whole), x, whole
#define DC_SHAPE_remquo DC_NUMBER, (DC_NUMBER x, DC_NUMBER y, int *quotient), x, y, quotient
#define DC_SHAPE_sincos void, (DC_NUMBER x, DC_NUMBER * sine, DC_NUMBER * cosine), x, sine, cosine
#define DC_SHAPE_nan DC_NUMBER, (const char *tag), tag
#define DC_SHAPE_to_bool bool, (DC_NUMBER x), x
#define DC_SHAPE_to_int int, (DC_NUMBER x), x
#define DC_SHAPE_to_uint unsigned, (DC_NUMBER x), x
#define DC_SHAPE_to_ll long long, (DC_NUMBER x), x
#define DC_SHAPE_to_ull unsigned long long, (DC_NUMBER x), x
#define DC_SHAPE_from_int DC_NUMBER, (int n), n
#define DC_SHAPE_from_uint DC_NUMBER, (unsigned n), n
#define DC_SHAPE_from_ll DC_NUMBER, (long long n), n
#define DC_SHAPE_from_ull DC_NUMBER, (unsigned long long n), n

/* __extension__ lets a void function return a void call. */
#define DC_FORWARD(...) DC_FORWARD_AS(__VA_ARGS__)
#define DC_FORWARD_AS(name, callee, result, parameters, ...) \
    __extension__ DC_OPERATION result name parameters { return (result)callee(__VA_ARGS__); }

#ifdef __CUDA_ARCH__
/* CUDA's headers reach these only through an overload of pow. */
extern "C" __device__ float __nv_powif(float, int);
extern "C" __device__ double __nv_powi(double, int);
#endif

#endif

#ifdef __CUDA_ARCH__
#define DC_NAMED(name, shape, narrow, wide, cpu) \
    DC_FORWARD(DC_OF_NUMBER(name), DC_BY_WIDTH(narrow, wide), DC_SHAPE_##shape)
#define DC_IN_MODE(mode, name, shape, narrow, wide, cpu) \
    DC_NAMED(name##mode, shape, narrow##mode, wide##mode, cpu)
#else
#include "diecast/operations/cpu_functions.h"
#include "diecast/operations/cpu_number.h"
#define DC_NAMED(name, shape, narrow, wide, cpu) \
    DC_FORWARD(DC_OF_NUMBER(name), cpu, DC_SHAPE_##shape)
#define DC_IN_MODE(mode, name, shape, narrow, wide, cpu) \
    DC_FORWARD(DC_OF_NUMBER(name##mode), cpu, DC_SHAPE_##shape, dc_mode##mode)
#endif

#define DC_IN_LIBM(name, shape) DC_NAMED(name, shape, name##f, name, DC_BY_WIDTH(name##f, name))
#define DC_IN_CUDA(name, shape, cpu) DC_NAMED(name, shape, name##f, name, cpu)
#define DC_ROUNDED(...)          \
    DC_IN_MODE(_rn, __VA_ARGS__) \
    DC_IN_MODE(_rz, __VA_ARGS__) DC_IN_MODE(_ru, __VA_ARGS__) DC_IN_MODE(_rd, __VA_ARGS__)

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdouble-promotion"
#include "diecast/operations/libdevice_table.h"
#pragma GCC diagnostic pop

#undef DC_NAMED
#undef DC_IN_MODE
#undef DC_IN_LIBM
#undef DC_IN_CUDA
#undef DC_ROUNDED
