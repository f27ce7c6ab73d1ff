/* The table of K from which the weigh family reads its basis. */
#ifndef WEIGH_TYPES_H
#define WEIGH_TYPES_H

#include "../fourier/fourier_types.h"

/* Entry n is K at n / WEIGH_PER_CYCLE cycles per support. Linear interpolation between the entries
 * has an error of 4e-7. Beyond the last entry, K is below 1e-8. */
enum { WEIGH_PER_CYCLE = 1024, WEIGH_ENTRIES = 32 * WEIGH_PER_CYCLE };

#endif
