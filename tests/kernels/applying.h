/* Applies an operation with the family generic, on numbers that are held as long double, which has
 * room for any part of any type. */
#ifndef TESTS_APPLYING_H
#define TESTS_APPLYING_H

#include "generic.h"

enum { TRIALS = 96 };

typedef struct {
    long double a[4], b[4], c[4], scalar;
    double literal;
    long double result[4]; /* for a comparison, result[0] is 0 or 1 */
} trial;

extern const char *const operation_names[GENERIC_OPERATION_COUNT];

bool is_comparison(int operation);
bool is_unsigned(int id);

/* The spacing of a real type's numbers at 1. */
long double epsilon_of(int id);

/* Rounds the operands of TRIALS trials to the type, and sets their results. False if the family
 * does not apply this operation to this type. */
bool apply(dc_where on, int id, int operation, trial *trials);

/* An operation of real numbers, by the C library; NaN for one that it does not know. */
long double evaluate(int operation, long double a, long double b, long double c);

long double between(unsigned short *seed, long double lo, long double hi);

#endif
