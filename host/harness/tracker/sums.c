#include "tracker/sums.h"

static held_sums *held;

void resume_sums(held_sums *of_thread)
{
    held = of_thread;
    regions.stack.kind = held->count ? GLOBAL_MEMORY : OWN_MEMORY;
}

void hold_sums(const void *sums, size_t bytes, const void *caller)
{
    int i = 0;
    while (i < held->count && held->arrays[i].start != (uintptr_t)sums)
        i++;
    if (i == MAX_HELD_ARRAYS)
        return;
    held->count += i == held->count;
    held->arrays[i].start = (uintptr_t)sums;
    held->arrays[i].code = (uintptr_t)caller;
    held->arrays[i].bytes = bytes;
    held->arrays[i].time = time_of(present.now);
    resume_sums(held);
}

void release_sums(uint32_t time)
{
    for (int i = held->count - 1; i >= 0; i--)
        if (held->arrays[i].time < time)
            held->arrays[i] = held->arrays[--held->count];
    resume_sums(held);
}

void check_use_of_sums(uintptr_t address, size_t bytes, party by)
{
    for (int i = 0; i < held->count; i++)
        if (address < held->arrays[i].start + held->arrays[i].bytes &&
            held->arrays[i].start < address + bytes)
            add_finding(
                (finding){SUMS_IN_USE, running_party(held->arrays[i].code, WRITE), .second = by});
}
