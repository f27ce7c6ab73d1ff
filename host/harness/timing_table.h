/* Prints the times, in one table for each family and case. A table also has rows for the family's
 * baselines. */
#ifndef DIECAST_HARNESS_TIMING_TABLE_H
#define DIECAST_HARNESS_TIMING_TABLE_H

#include "plan.h"

void print_tables(const plan *all);

#endif
