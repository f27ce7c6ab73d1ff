/* Prints the times: a table for each family and case, which its baselines join. */
#ifndef DIECAST_HARNESS_TABLE_H
#define DIECAST_HARNESS_TABLE_H

#include "plan.h"

void print_tables(const plan *all);

#endif
