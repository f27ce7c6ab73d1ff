/* The sums of a wgmma belong to the tensor cores until the thread has waited for it. */
#ifndef DIECAST_TRACKER_SUMS_H
#define DIECAST_TRACKER_SUMS_H

#include "tracker/findings.h"

/* A thread's further arrays of sums are not watched. */
enum { MAX_HELD_ARRAYS = 8 };

typedef struct {
    int count;
    struct {
        uintptr_t start, code;
        size_t bytes;
        uint32_t time;
    } arrays[MAX_HELD_ARRAYS];
} held_sums;

/* Call this whenever another thread runs. While it holds any sums, the accesses to its stack go to
 * check_use_of_sums. */
void resume_sums(held_sums *of_thread);

void hold_sums(const void *sums, size_t bytes, const void *caller);

/* Frees the sums of each wgmma that was issued before this time. */
void release_sums(uint32_t time);

void check_use_of_sums(uintptr_t address, size_t bytes, party by);

#endif
