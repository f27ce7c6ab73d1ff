/* Runs a plan, apart from the jobs whose results are known already. */
#ifndef DIECAST_HARNESS_RESUME_H
#define DIECAST_HARNESS_RESUME_H

#include "plan.h"

/* Fails the jobs whose variants did not compile, restores those that are in a journal, and gets the
 * others done. on_answers is as for supervise. */
dc_status resume_plan(plan *all, dc_status (*on_answers)(plan *all, int first, int end));

#endif
