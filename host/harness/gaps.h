/* The gaps between the elements of an array that has STRIDES. They serve as more guards. */
#ifndef DIECAST_HARNESS_GAPS_H
#define DIECAST_HARNESS_GAPS_H

#include "trial.h"

/* Sets one->is_gap, or leaves it NULL if the array has no gaps. */
dc_status find_gaps(array *one);

/* Gives the gaps of the array, or of a copy of it, their initial contents. */
void fill_gaps(const array *one, unsigned char *memory);

/* Returns the offset of the first number in a gap that differs from its initial contents, or -1. */
ptrdiff_t find_changed_gap(const array *one, const unsigned char *memory);

#endif
