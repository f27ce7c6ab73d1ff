/* Prints the summary of what was checked. */
#ifndef DIECAST_HARNESS_REPORT_H
#define DIECAST_HARNESS_REPORT_H

#include "plan.h"

/* Returns false if any job failed, or if too little was checked or timed. */
bool report_checks(const plan *all);

#endif
