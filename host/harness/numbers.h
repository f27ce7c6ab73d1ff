/* Reads, prints and generates numbers whose type is known only at run time. */
#ifndef DIECAST_HARNESS_NUMBERS_H
#define DIECAST_HARNESS_NUMBERS_H

#include "core/error.h"
#include "diecast/generated/harness.h"

/* Only a loop that is longer than this is worth several threads. */
enum { MAX_SERIAL_COUNT = 64 << 10 };

static inline bool is_real(dc_number number) { return number.kind >= DC_HALF; }

/* Reads a number of any kind but DC_NOT_A_NUMBER, without rounding. */
long double read_number(dc_number number, const void *at);

/* A faster read_number, for real numbers only. */
double read_real(dc_number number, const void *at);

void append_number(dc_message *message, dc_number number, const void *at);

double default_tolerance(dc_number number);

/* Returns the magnitude below which a real type loses precision. */
double smallest_normal(dc_number number);

/* Refuses a RANDOM range that is empty, or that does not fit the array's type. */
dc_status check_range(const dc_array_spec *spec, const char *name);

void fill_randomly(const dc_array_spec *spec, uint64_t seed, void *memory, size_t bytes);

/* Poison marks memory that has not been written. In a real type it is a NaN that arithmetic does
 * not give, and in other types one of these bytes, repeated. The reference and the variants get
 * different bytes, since otherwise both could add to the poison and still agree. */
typedef enum { POISON = 0xa5, REFERENCE_POISON = 0x5a } poison;

void fill_with_poison(dc_number number, poison byte, void *memory, size_t bytes);
bool is_poison(dc_number number, poison byte, const void *at);

#endif
