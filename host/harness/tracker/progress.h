/* Keeps a tracked launch moving: lets other threads run when one spins, and ends the launch at a
 * fault or at its limit. */
#ifndef DIECAST_TRACKER_PROGRESS_H
#define DIECAST_TRACKER_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { NOT_STOPPED, AT_FAULT, AT_ACCESS_LIMIT, AT_DEADLINE, FOR_MEMORY } stop_reason;

enum { REMEMBERED_LOOKS = 8 };

/* What a thread has read again and again. A look is a hash of the code, the address and the value.
 */
typedef struct {
    bool has_history; /* the rest is this thread's, and not that of an earlier block's */
    bool has_stored;  /* to a volatile, in between the repeats */
    unsigned look_count, repeats, interleavings;
    uint64_t looks[REMEMBERED_LOOKS];
    uintptr_t last_volatile_write; /* its code */
} polling;

extern struct launch_progress {
    int64_t countdown;     /* of the accesses until the next checkpoint */
    bool has_atomics;      /* the launch has made an atomic or a volatile access */
    bool has_other_blocks; /* the pass has several residents, so this block may be holding one up */
    bool has_switched;     /* another thread has run since the last checkpoint */
    polling *of_thread;    /* the running thread's */
    stop_reason stop;
} launch_progress;

void begin_progress(int64_t access_limit, double deadline, bool interleaves);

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

/* Call these before an atomic or a volatile access, whose address must be valid. They may let other
 * threads run. yield_if_polling returns true if the thread has done nothing but wait for a change.
 */
void interleave(void);
bool yield_if_polling(uintptr_t address, size_t bytes, uintptr_t code, bool is_volatile);
void give_pollers_a_turn(uintptr_t code, bool is_global);

/* Returns the first 8 bytes at most. */
uint64_t value_at(uintptr_t address, size_t bytes);

#endif
