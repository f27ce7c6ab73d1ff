/* Finds cases that cannot tell a right kernel from one that skips its work. */
#ifndef DIECAST_HARNESS_VACUITY_H
#define DIECAST_HARNESS_VACUITY_H

#include "group.h"

/* Sets the vacuity of the group's jobs, and warns of doubtful arguments. expected has the right
 * answers, or is NULL if they are not known. */
void judge_case(group *self, const outcome *expected);

#endif
