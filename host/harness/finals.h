/* Decides the winners among built variants or among what a search has found. */
#ifndef DIECAST_HARNESS_FINALS_H
#define DIECAST_HARNESS_FINALS_H

#include "builds.h"
#include "siblings.h"

/* Restores what the journals have of a plan's jobs, and gets the others done. on_answers is as for
 * supervise. */
dc_status resume_plan(plan *all, dc_status (*on_answers)(plan *all, int first, int end));

/* Once an answer has been searched on each case, runs the best of every case on all of them, with the
 * cells in extras, and leaves those jobs in finals, which the caller closes. The jobs from first to
 * end in all are the answer's built variants. */
dc_status hold_finals(plan *finals, const plan *all, int first, int end, const sibling_space *siblings,
                      builder *builds, const int64_t *extras, int extra_count);

#endif
