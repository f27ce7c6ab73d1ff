/* Spin locks for the CPU bodies. Any number of things share them, by their indices. */
#ifndef FVR_LOCKS_H
#define FVR_LOCKS_H

#include <sched.h>

enum { LOCKS = 64 };

/* Initialize it to {0}. */
typedef struct {
    struct {
        __align__(64) bool is_taken;
    } each[LOCKS];
} lock_set;

DC_INLINE void lock(lock_set *locks, int index)
{
    while (__atomic_test_and_set(&locks->each[index % LOCKS].is_taken, __ATOMIC_ACQUIRE))
        sched_yield();
}

DC_INLINE void unlock(lock_set *locks, int index)
{
    __atomic_clear(&locks->each[index % LOCKS].is_taken, __ATOMIC_RELEASE);
}

#endif
