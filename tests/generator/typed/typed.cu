DC_INLINE REAL DC_OP(REAL, twice)(REAL x) { return 2 * x; }

DC_KERNEL
{
#include "answers.h"
}
