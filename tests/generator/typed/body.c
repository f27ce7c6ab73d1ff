#include "dc_functions.h"

DC_INLINE REAL DC_OP(REAL, twice)(REAL x) { return x + x; }

DC_CPU_BODY
{
#include "answers.h"
    return DC_OK;
}
