/* What a family with an ENTRY adds to unit.h, so that its source compiles as it is.
 *
 * DC_ENTRY(number, symbol, pass, function) follows the source. It defines dc_signature_NUMBER,
 * whose parameters are a pointer to the function and then the manifest's parameters, for
 * m4/scripts/signatures.awk to compare. symbol is the name that the pass's kernel has without an
 * ENTRY. */
#ifndef DIECAST_EXISTING_H
#define DIECAST_EXISTING_H

#if defined(__CUDACC__)

#ifdef DC_WANTS_cuda_half
#include <cuda_fp16.h>
#define DC_HAS_UNREAD_HEADER 1
#endif
#ifdef DC_WANTS_cuda_bfloat16
#include <cuda_bf16.h>
#define DC_HAS_UNREAD_HEADER 1
#endif
#ifdef DC_WANTS_cuda_fp8
#include <cuda_fp8.h>
#define DC_HAS_UNREAD_HEADER 1
#endif

#include "diecast/unit.h"

#ifdef DC_WANTS_cuda_half
#define dc_half __half
#define dc_half2 __half2
#endif
#ifdef DC_WANTS_cuda_bfloat16
#define dc_bfloat16 __nv_bfloat16
#define dc_bfloat162 __nv_bfloat162
#endif
#ifdef DC_WANTS_cuda_fp8
#define dc_fp8_e4m3 __nv_fp8_e4m3
#define dc_fp8_e5m2 __nv_fp8_e5m2
#endif

#ifndef DC_LAUNCHED_PARAMETERS
#define DC_LAUNCHED_PARAMETERS DC_PARAMETERS
#endif

/* The function itself is launched. The pointer instantiates it if it is a template, and shows its
 * mangled name in the PTX. */
#define DC_ENTRY(number, symbol, pass, ...)                                                      \
    extern "C" {                                                                                 \
    __device__ __typeof__(__VA_ARGS__) *DC_PASTE(dc_entry_##number##_of_, symbol) = __VA_ARGS__; \
    }                                                                                            \
    __global__ void dc_signature_##number(__typeof__(__VA_ARGS__) *, DC_LAUNCHED_PARAMETERS) {}

#else

#include "diecast/unit.h"

/* pass.h says why a kernel's calls are inlined. */
#undef __global__
#define __global__ __attribute__((flatten))
#define __launch_bounds__(...)
#define __maxnreg__(count)
#define __grid_constant__

/* as_c.awk writes this in place of __CUDA_ARCH__, so that the CPU runs the source's device code. */
#define dc_cuda_arch 900

/* C's takes an int, and would truncate. */
#define abs(x) \
    _Generic((x), float : fabsf, double : fabs, long : labs, long long : llabs, default : abs)(x)

/* as_c.awk writes dc_cast_to(type) for the part of a C++ cast that comes before its operand's
 * parentheses, and dc_view_as(type) if the cast is to a reference. */
#define dc_cast_to(type) ((type)dc_end_cast
#define dc_view_as(type) (*(type *)&dc_end_cast
#define dc_end_cast(...) (__VA_ARGS__))
#define nullptr ((void *)0)

/* m4/scripts/as_c.awk writes these two in place of __launch_bounds__ and extern __shared__. */
#define DC_LAUNCH_BOUND(function, threads, ...) static const int dc_bound_of_##function = (threads);
#define DC_EXTERN_SHARED(type, name) \
    ((type *)((void)DC_COOPERATE, DC_FIND_DYNAMIC_SHARED(#name, type)))

#ifdef __clang__
#define DC_ALLOWS_ANY_CALL __attribute__((no_sanitize("function")))
#else
#define DC_ALLOWS_ANY_CALL
#endif

/* The function is called with the manifest's types, which may differ from its own in ways that do
 * not change the call, such as a missing const. Without a launch bound, the tentative definition of
 * dc_bound_of_FUNCTION gives 0. */
#define DC_ENTRY(number, symbol, pass, function)                                                   \
    void (*dc_signature_##number)(__typeof__(function) *, DC_PARAMETERS);                          \
    static const int DC_PASTE(dc_bound_of_, function);                                             \
    static const int *const dc_bound_of_pass_##pass DC_UNUSED = &DC_PASTE(dc_bound_of_, function); \
    static void (*const dc_entry_##number)(void) = (void (*)(void))(function);                     \
    static DC_ALLOWS_ANY_CALL __forceinline__ void symbol(DC_PARAMETERS)                           \
    {                                                                                              \
        void (*dc_function)(DC_PARAMETERS) = (void (*)(DC_PARAMETERS))dc_entry_##number;           \
        dc_function(DC_PARAMETER_NAMES);                                                           \
    }

#endif
#endif
