/* Sums up what was checked. */
#ifndef DIECAST_HARNESS_REPORT_H
#define DIECAST_HARNESS_REPORT_H

#include "plan.h"

/* Prints what was checked. False if anything failed, or too little was checked. */
bool report_checks(const plan *all);

#endif
