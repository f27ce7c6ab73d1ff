/* Prints the warnings about a family: those of its jobs, and those about its cases as a whole. */
#ifndef DIECAST_HARNESS_WARNINGS_H
#define DIECAST_HARNESS_WARNINGS_H

#include "plan.h"

/* Adds a warning for each pair of timed cases that wisdom cannot tell apart. Call it before
 * sort_by_case. */
void warn_of_equal_sizes(const plan *all);

/* Call choose_winners first. */
void report_warnings(const plan *all, const dc_tested_family *tested);

#endif
