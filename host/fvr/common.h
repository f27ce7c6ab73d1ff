/* What the renderer's library and its file readers both need. The library and the readers do not
 * depend on each other. */
#ifndef FVR_COMMON_H
#define FVR_COMMON_H

#include "diecast.h"

/* If no input is larger than this, and no pixel is smaller than its inverse, then no product
 * overflows a double. */
#define LARGEST_NUMBER 1e60

#define REFUSE(...) dc_fail(DC_BAD_ARGUMENTS, __VA_ARGS__)

enum { X, Y, Z };

/* AVERAGED is the user's --quantity, which is read only if it has a column. */
enum { MASS = Z + 1, LENGTH, AVERAGED, QUANTITIES };

static const char *const quantity_names[QUANTITIES] = {"x", "y", "z", "m", "h", "the quantity"};

static inline bool are_zero(const double *numbers, int count)
{
    for (int i = 0; i < count; i++)
        if (numbers[i] != 0)
            return false;
    return true;
}

static inline dc_status out_of_memory(const char *what)
{
    dc_fail(DC_OUT_OF_MEMORY, "there is not enough memory for %s; free some, or use less", what);
    return DC_OUT_OF_MEMORY;
}

#endif
