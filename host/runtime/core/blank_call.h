#ifndef DIECAST_CORE_BLANK_CALL_H
#define DIECAST_CORE_BLANK_CALL_H

#include "diecast/generated/family.h"

/* All zeros. Where time matters, start a call as a copy of this: GCC would zero a struct of this
 * size with a string instruction, which takes as long as the rest of a call's checks. */
extern const dc_call dc_blank_call;

#endif
