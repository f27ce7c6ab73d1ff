/* Lists the jobs that the options, the build and the machine call for. */
#ifndef DIECAST_HARNESS_PLANNING_H
#define DIECAST_HARNESS_PLANNING_H

#include "plan.h"

/* Fills in the rest of a plan whose options and machine are set. */
dc_status make_plan(plan *all);

/* Whether the options and the build call for running this family. */
bool is_family_selected(const plan *all, const dc_tested_family *tested);

#endif
