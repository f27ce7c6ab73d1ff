/* The size of a problem, by which wisdom is looked up. */
#ifndef DIECAST_WISDOM_SIZE_H
#define DIECAST_WISDOM_SIZE_H

#include "diecast/generated/family.h"

/* The generator has the same limit for SIZE. */
enum { DC_MOST_COUNTS = 8 };

typedef struct {
    int rank; /* how many counts there are */
    double counts[DC_MOST_COUNTS];
} dc_size;

typedef struct {
    char text[DC_MOST_COUNTS * 21];
} dc_size_text;

/* For an action, whose binder has evaluated the size. Each count is from 0 to 2^62. */
void dc_get_size(const dc_call *call, dc_size *size);

/* Such as "4096x16". */
dc_size_text dc_spell_size(const dc_size *size);

/* The reverse of dc_spell_size. Returns false for any other text. */
bool dc_read_size(const char *text, dc_size *size);

/* The product, over the counts, of how many times one is the other: 1 for equal sizes. */
double dc_size_ratio(const dc_size *a, const dc_size *b);

#endif
