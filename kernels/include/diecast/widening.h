/* DC_WIDEN converts to a type that C's operators work on, and DC_NARROW converts back. The 8-bit
 * and 16-bit floating-point types widen to float, and other types stay as they are. */
#ifndef DIECAST_WIDENING_H
#define DIECAST_WIDENING_H

#include "diecast/tokens.h"

#define DC_WIDEN(type, x) DC_LOOK_UP(DC_WIDEN_, type, )(x)
#define DC_WIDEN_dc_half 0, dc_half_to_float
#define DC_WIDEN_dc_bfloat16 0, dc_bfloat16_to_float
#define DC_WIDEN_dc_fp8_e4m3 0, dc_fp8_e4m3_to_float
#define DC_WIDEN_dc_fp8_e5m2 0, dc_fp8_e5m2_to_float

#define DC_NARROW(type, x) DC_LOOK_UP(DC_NARROW_, type, (type))(x)
#define DC_NARROW_dc_half 0, dc_float_to_half
#define DC_NARROW_dc_bfloat16 0, dc_float_to_bfloat16
#define DC_NARROW_dc_fp8_e4m3 0, dc_float_to_fp8_e4m3
#define DC_NARROW_dc_fp8_e5m2 0, dc_float_to_fp8_e5m2
#define DC_NARROW_dc_half2 0,
#define DC_NARROW_dc_bfloat162 0,
#define DC_NARROW_dc_complex64 0,
#define DC_NARROW_dc_complex128 0,

#endif
