/* Reads, prints and makes up numbers whose type is known only at run time. */
#ifndef DIECAST_HARNESS_NUMBERS_H
#define DIECAST_HARNESS_NUMBERS_H

#include "core/error.h"
#include "diecast/generated/harness.h"

static inline bool is_real(dc_number number) { return number.kind >= DC_HALF; }

/* Exact, for every kind but DC_NOT_A_NUMBER. */
long double read_number(dc_number number, const void *at);

/* The same for a real number, and quicker. */
double read_real(dc_number number, const void *at);

void append_number(dc_message *message, dc_number number, const void *at);

double default_tolerance(dc_number number);

/* Below this a real type loses digits. */
double least_normal(dc_number number);

/* The bits at one place of a seeded sequence. */
uint64_t random_bits(uint64_t seed, uint64_t index);

/* The same, as a number from 0 up to 1. */
double random_fraction(uint64_t seed, uint64_t index);

/* Refuses a range of RANDOM that is empty, or that the type cannot hold. */
dc_status check_range(const dc_form *form, const char *name);

void fill_randomly(const dc_form *form, uint64_t seed, void *memory, size_t bytes);

/* Poison is a signalling NaN in every real type, and otherwise a byte repeated. The reference gets
 * another byte than the variants, or both could add to it and agree. */
typedef enum { POISON = 0xa5, OTHER_POISON = 0x5a } poison;

void fill_with_poison(dc_number number, poison byte, void *memory, size_t bytes);
bool is_poison(dc_number number, poison byte, const void *at);

#endif
