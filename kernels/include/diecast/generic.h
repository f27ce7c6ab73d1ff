/* Operations that suit a type, chosen by pasting its name. */
#ifndef DIECAST_GENERIC_H
#define DIECAST_GENERIC_H

/* The function of math.h: DC_OP(float, sqrt) is sqrtf. */
#define DC_OP(type, name) DC_OP_OF(type, name)
#define DC_OP_OF(type, name) DC_OP_##type(name)
#define DC_OP_float(name) name##f
#define DC_OP_double(name) name

/* The function that a table has for the type, or else the fallback. Each entry of a table has a
 * comma, which pushes the fallback out of second place. */
#define DC_LOOK_UP(table, type, job, fallback) DC_SECOND(table##type(job), fallback, 0)
#define DC_SECOND(...) DC_SECOND_OF(__VA_ARGS__)
#define DC_SECOND_OF(first, second, ...) second

/* To and from a type that has arithmetic: float for the 16-bit types, and the rest as they are. */
#define DC_WIDEN(type, x) DC_LOOK_UP(DC_WIDEN_, type, 0, )(x)
#define DC_WIDEN_dc_half(job) 0, dc_half_to_float
#define DC_WIDEN_dc_bfloat16(job) 0, dc_bfloat16_to_float

#define DC_NARROW(type, x) DC_LOOK_UP(DC_NARROW_, type, 0, (type))(x)
#define DC_NARROW_dc_half(job) 0, dc_float_to_half
#define DC_NARROW_dc_bfloat16(job) 0, dc_float_to_bfloat16
#define DC_NARROW_dc_complex64(job) 0,
#define DC_NARROW_dc_complex128(job) 0,

/* Arithmetic for an axis that has both real and complex types. */
#define DC_ADD(type, a, b) DC_LOOK_UP(DC_COMPLEX_, type, add, DC_REAL_ADD)(a, b)
#define DC_SUB(type, a, b) DC_LOOK_UP(DC_COMPLEX_, type, sub, DC_REAL_SUB)(a, b)
#define DC_MUL(type, a, b) DC_LOOK_UP(DC_COMPLEX_, type, mul, DC_REAL_MUL)(a, b)
#define DC_CONJ(type, a) DC_LOOK_UP(DC_COMPLEX_, type, conj, )(a)
#define DC_COMPLEX_dc_complex64(job) 0, dc_complex64_##job
#define DC_COMPLEX_dc_complex128(job) 0, dc_complex128_##job
#define DC_REAL_ADD(a, b) ((a) + (b))
#define DC_REAL_SUB(a, b) ((a) - (b))
#define DC_REAL_MUL(a, b) ((a) * (b))

#endif
