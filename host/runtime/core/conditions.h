/* Evaluates a family's REQUIRE statements, perhaps before every axis has a value. */
#ifndef DIECAST_CORE_CONDITIONS_H
#define DIECAST_CORE_CONDITIONS_H

#include "diecast/generated/family.h"

/* Returns the number, from 1, of the first requirement that these positions cannot meet, or 0. An
 * axis whose position is negative is open, and 0 then only means that some values may meet them
 * all. A requirement that overflows or divides by zero is not met. */
int dc_unmet_requirement(const dc_family *family, const int *positions);

#endif
