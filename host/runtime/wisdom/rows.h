/* A family's rows of wisdom, from the user's file and from its WISDOM file. */
#ifndef DIECAST_WISDOM_ROWS_H
#define DIECAST_WISDOM_ROWS_H

#include "wisdom/file.h"
#include "wisdom/memo.h"

typedef struct {
    dc_wisdom_row row;
    const char *source;
    int64_t answer;
    int id, order;
} dc_wisdom_entry;

/* The entries are sorted by answer; within one, the file's come before those compiled in. */
typedef struct dc_wisdom {
    dc_wisdom_entry *entries;
    int count, capacity;
    char *texts[2]; /* which the rows point into */
    char path[PATH_MAX];
    dc_memo memo;
} dc_wisdom;

/* Reads the rows at the first call, and keeps them for good. Returns NULL without memory. */
dc_wisdom *dc_wisdom_of(const dc_family *family);

/* The index of the first entry whose answer is not before this one. */
int dc_first_entry_of(const dc_wisdom *known, int64_t answer);

/* Prints a line about the family if DIECAST_TRACE is set. */
void dc_trace(const dc_family *family, const char *format, ...) DC_PRINTF(2, 3);

#endif
