/* The types that built-ins take and return, from their definitions. A value is its bits. */
#ifndef TESTS_FORMATS_H
#define TESTS_FORMATS_H

#include <stdbool.h>
#include <stdint.h>

#include <mpfr.h>

typedef struct {
    int lanes, bits;   /* bits in each lane */
    int fraction_bits; /* 0 for an integer */
    bool is_signed;
} format;

/* The format that has this code in a row. narrow is "half" or "bfloat16", for one and pair. */
format format_of(const char *code, const char *narrow);

uint64_t lane_of(format type, uint64_t value, int lane);

/* These three are for one lane. encode saturates integers and 8-bit reals, and gives 0 for NaN as
 * an integer. It overwrites x. */
void decode(mpfr_t x, format type, uint64_t value);
uint64_t encode(mpfr_t x, format type, mpfr_rnd_t mode);
bool is_nan(format type, uint64_t value);

enum { EDGES = 24 };

/* One of the values where something changes, such as the largest finite one. */
uint64_t edge_value(format type, int index);

/* Ties, their neighbours and moderate exponents come up far more often than by chance. */
uint64_t random_value(format type, unsigned short *seed);

#endif
