/* In a file of its own, so that the compiler cannot see that it is all zeros. */
#include "core/blank_call.h"

const dc_call dc_blank_call = {0};
