/* Compares outputs where they are, with a copy of the expected outputs that stays on the device. On
 * large arrays, that takes a hundredth of the time of a download and compare_outcomes. */
#ifndef DIECAST_HARNESS_RESIDENT_H
#define DIECAST_HARNESS_RESIDENT_H

#include "workspace.h"

/* Returns true, with the largest error, only if the workspace's outputs would pass validate_outputs
 * and compare_outcomes, and at least one number was compared. False means that those must
 * decide. */
bool agrees_in_place(workspace *space, const outcome *expected, double *error);

#endif
