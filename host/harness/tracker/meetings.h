/* Checks that threads which wait for each other do so in the same call. */
#ifndef DIECAST_TRACKER_MEETINGS_H
#define DIECAST_TRACKER_MEETINGS_H

#include "cpu/threads.h"

enum { NO_SITE = -1, EVERY_SITE = -2 };

/* A shuffle at this site, if it reads from a lane that is absent, gets these bits. */
typedef struct {
    int site;
    uint64_t bits;
} absent_value;

void check_barrier(const dc_block *block);
void check_warp_call(dc_block *block, int warp, uint32_t lanes, absent_value absent);
void report_deadlock(const dc_block *block);

#endif
