/* Keeps a tracked launch moving: lets other threads run when one spins, and ends the launch at a
 * fault or at its limit. */
#ifndef DIECAST_TRACKER_PROGRESS_H
#define DIECAST_TRACKER_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { NOT_STOPPED, AT_FAULT, AT_ACCESS_LIMIT, AT_DEADLINE, FOR_MEMORY } stop_reason;

enum { POLLED_ADDRESSES = 4 };

/* What a thread has read again and again. */
typedef struct {
    uintptr_t addresses[POLLED_ADDRESSES];
    unsigned repeats;
    uintptr_t last_volatile_write; /* its code */
} polling;

extern struct launch_progress {
    int64_t countdown;  /* of the accesses until the next checkpoint */
    bool has_switched;  /* another thread has run since the last checkpoint */
    polling *of_thread; /* the running thread's */
    stop_reason stop;
} launch_progress;

void begin_progress(int64_t access_limit, double deadline);

/* Called from a thread of the kernel. It does not return. */
void stop_launch(stop_reason reason);

void reach_checkpoint(void);

static inline void count_access(void)
{
    if (--launch_progress.countdown < 0)
        reach_checkpoint();
}

/* Call these before an atomic or volatile access. They may let other threads run, and the
 * first returns whether it has. */
bool yield_if_polling(uintptr_t address, bool is_volatile);
void give_pollers_a_turn(uintptr_t code);

#endif
