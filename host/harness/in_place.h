/* Checks what MAY_OVERLAP promises: that a variant gives the same result if one array is passed for
 * both an input and an output. */
#ifndef DIECAST_HARNESS_IN_PLACE_H
#define DIECAST_HARNESS_IN_PLACE_H

#include "group.h"

/* For a job that has passed its ordinary launches. Returns false if it has failed now. */
bool check_in_place(group *self, int index);

#endif
