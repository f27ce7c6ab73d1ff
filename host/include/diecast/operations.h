/* DC_OP(type, name) names an operation in the same way for every type. docs/operations.md is the
 * manual. Kernels get this header automatically; a HEADER or a host program must include it. */
#ifndef DIECAST_OPERATIONS_H
#define DIECAST_OPERATIONS_H

#include <float.h>
#include <math.h>

#include "diecast.h"
#include "diecast/operations/swizzles.h"
#include "diecast/tokens.h"
#include "diecast/vectors.h"

/* The name of the function that implements an operation, for use both in calls and in definitions.
 * m4/scripts/hints.awk depends on the form of this name. */
#define DC_OP(type, name) DC_PASTE(DC_OP_PREFIX(name), DC_USUAL_NAME(type))
#define DC_OP_PREFIX(name) dc_op_##name##_for_

#define DC_USUAL_NAME(type) DC_LOOK_UP(DC_ALIAS_, type, type)
#define DC_ALIAS_int 0, int32_t
#define DC_ALIAS_unsigned 0, uint32_t
#define DC_ALIAS_long 0, int64_t
#define DC_ALIAS_size_t 0, uint64_t

/* The files of operations/ are templates, read once for each type:
 *
 *   DC_NUMBER, DC_OF_NUMBER(name)   a scalar type, and its operation
 *   DC_STEM                         the name of its vector types without the length, such as uint
 *   DC_IS_REAL                      1 for float and double
 *   DC_UNSIGNED_NUMBER              for an integer, the unsigned type in which its arithmetic wraps
 *   DC_BY_WIDTH(a, b)               a for float, and b for double
 *   DC_SELF, DC_OF_SELF(name)       the type that is being built from numbers, and its operation
 */
#define DC_OPERATION DC_EVERYWHERE __attribute__((always_inline))
#define DC_OF_NUMBER(name) DC_PASTE(dc_op_##name##_for_, DC_NUMBER)
#define DC_OF_SELF(name) DC_PASTE(dc_op_##name##_for_, DC_SELF)

/* CUDA 13 deprecates double4 and longlong4. Do not warn programs that never use those types. */
#ifdef __CUDACC__
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1215, 1444
#endif
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* NOLINTBEGIN(readability-duplicate-include) */

#define DC_IS_REAL 1

#define DC_NUMBER float
#define DC_STEM float
#define DC_BY_WIDTH(narrow, wide) narrow
#include "diecast/operations/number.h"

#define DC_NUMBER double
#define DC_STEM double
#define DC_BY_WIDTH(narrow, wide) wide
#include "diecast/operations/number.h"

#undef DC_IS_REAL
#define DC_IS_REAL 0

#define DC_NUMBER int32_t
#define DC_STEM int
#define DC_UNSIGNED_NUMBER uint32_t
#include "diecast/operations/number.h"

#define DC_NUMBER uint32_t
#define DC_STEM uint
#define DC_UNSIGNED_NUMBER uint32_t
#include "diecast/operations/number.h"

#define DC_NUMBER int64_t
#define DC_STEM longlong
#define DC_UNSIGNED_NUMBER uint64_t
#include "diecast/operations/number.h"

#define DC_NUMBER uint64_t
#define DC_STEM ulonglong
#define DC_UNSIGNED_NUMBER uint64_t
#include "diecast/operations/number.h"

#undef DC_IS_REAL

#define DC_SELF dc_half
#define DC_TO_FLOAT dc_half_to_float
#define DC_FROM_FLOAT dc_float_to_half
#include "diecast/operations/narrow.h"

#define DC_SELF dc_bfloat16
#define DC_TO_FLOAT dc_bfloat16_to_float
#define DC_FROM_FLOAT dc_float_to_bfloat16
#include "diecast/operations/narrow.h"

#define DC_SELF dc_fp8_e4m3
#define DC_TO_FLOAT dc_fp8_e4m3_to_float
#define DC_FROM_FLOAT dc_float_to_fp8_e4m3
#include "diecast/operations/narrow.h"

#define DC_SELF dc_fp8_e5m2
#define DC_TO_FLOAT dc_fp8_e5m2_to_float
#define DC_FROM_FLOAT dc_float_to_fp8_e5m2
#include "diecast/operations/narrow.h"

/* NOLINTEND(readability-duplicate-include) */

#pragma GCC diagnostic pop
#ifdef __CUDACC__
#pragma nv_diagnostic pop
#endif

#endif
