/* The table through which the weigh family knows a basis. */
#ifndef WEIGH_TYPES_H
#define WEIGH_TYPES_H

#include "../fourier/fourier_types.h"

/* Entry n is K at n / WEIGH_PER_CYCLE cycles per support. Straight lines between the entries err by
 * 4e-7, and beyond the last K is below 1e-8. */
enum { WEIGH_PER_CYCLE = 1024, WEIGH_ENTRIES = 32 * WEIGH_PER_CYCLE };

#endif
