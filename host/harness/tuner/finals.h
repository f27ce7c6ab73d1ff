/* Decides the winners among what a search has found. */
#ifndef DIECAST_HARNESS_TUNER_FINALS_H
#define DIECAST_HARNESS_TUNER_FINALS_H

#include "tuner/builds.h"
#include "tuner/siblings.h"

/* Once an answer has been searched on each case, runs the best of every case on all of them, with
 * the cells in extras, and leaves those jobs in finals, which the caller closes. The jobs from
 * first to end in all are the answer's built variants. */
dc_status hold_finals(plan *finals, const plan *all, int first, int end,
                      const sibling_space *siblings, builder *builds, const int64_t *extras,
                      int extra_count);

#endif
