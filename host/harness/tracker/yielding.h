/* Decides when a thread lets others run at an atomic or a volatile access, and sees whether it
 * spins. */
#ifndef DIECAST_TRACKER_YIELDING_H
#define DIECAST_TRACKER_YIELDING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

extern struct yielding {
    bool has_atomics;   /* the launch has made an atomic or a volatile access */
    polling *of_thread; /* the running thread's */
} yielding;

/* Call this at the start of a launch. Unless interleaves is true, interleave never yields. */
void begin_yielding(bool interleaves);

/* Call these before an atomic or a volatile access, whose address must be valid. They may let other
 * threads run. yield_if_polling returns true if the thread has done nothing but wait for a change.
 */
void interleave(void);
bool yield_if_polling(uintptr_t address, size_t bytes, uintptr_t code, bool is_volatile);
void give_pollers_a_turn(uintptr_t code, bool is_global);

/* Returns the first 8 bytes at most. */
uint64_t value_at(uintptr_t address, size_t bytes);

#endif
