/* The operations of DC_NUMBER, and of the types that are built from it. */

#if DC_IS_REAL
#include "diecast/operations/libdevice.h"
#endif
#include "diecast/operations/scalar.h"

/* NOLINTBEGIN(readability-duplicate-include) */
#define DC_LENGTH 2
#define DC_LANES(each, name, between) each(name, x) between() each(name, y)
#include "diecast/operations/vector.h"

#define DC_LENGTH 3
#define DC_LANES(each, name, between) each(name, x) between() each(name, y) between() each(name, z)
#include "diecast/operations/vector.h"

#define DC_LENGTH 4
#define DC_LANES(each, name, between) \
    each(name, x) between() each(name, y) between() each(name, z) between() each(name, w)
#include "diecast/operations/vector.h"
/* NOLINTEND(readability-duplicate-include) */

#if DC_IS_REAL
#include "diecast/operations/complex.h"
#include "diecast/operations/dual.h"
/* Intervals are left out under fast math, which breaks the rounding and the error bounds that they
 * depend on. */
#if !defined(DC_FAST_MATH) && !defined(__FAST_MATH__) && !defined(__ASSOCIATIVE_MATH__) && \
    !defined(__RECIPROCAL_MATH__) && !defined(__NO_SIGNED_ZEROS__) && !__FINITE_MATH_ONLY__
#include "diecast/operations/interval.h"
#endif
#endif

#undef DC_NUMBER
#undef DC_STEM
#undef DC_BY_WIDTH
#undef DC_UNSIGNED_NUMBER
