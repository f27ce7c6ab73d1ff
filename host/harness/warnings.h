/* Prints the warnings about a family: those of its jobs, and those about its cases as a whole. */
#ifndef DIECAST_HARNESS_WARNINGS_H
#define DIECAST_HARNESS_WARNINGS_H

#include "plan.h"

/* Call choose_winners first. */
void report_warnings(const plan *all, const dc_tested_family *tested);

#endif
