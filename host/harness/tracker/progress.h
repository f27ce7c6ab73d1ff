/* Keeps a tracked launch moving, and ends it at a fault or at its limit. */
#ifndef DIECAST_TRACKER_PROGRESS_H
#define DIECAST_TRACKER_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { NOT_STOPPED, AT_FAULT, AT_ACCESS_LIMIT, AT_DEADLINE, FOR_MEMORY } stop_reason;

extern struct launch_progress {
    int64_t countdown;     /* of the accesses until the next checkpoint */
    bool has_other_blocks; /* the pass has several residents, so this block may be holding one up */
    bool has_switched;     /* another thread has run since the last checkpoint */
    stop_reason stop;
} launch_progress;

void begin_progress(int64_t access_limit, double deadline);

/* How many accesses the launch has made. */
int64_t count_accesses(void);

/* Called from a thread of the kernel. It does not return. */
void stop_launch(stop_reason reason);

void reach_checkpoint(void);

static inline void count_access(void)
{
    if (--launch_progress.countdown < 0)
        reach_checkpoint();
}

#endif
