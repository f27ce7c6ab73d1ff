#ifndef TESTS_LIBRARY_TYPES_H
#define TESTS_LIBRARY_TYPES_H

#include <stdint.h>

/* Each x is exact in the variant's type. */
typedef struct {
    double x[4];
    int64_t n;
} library_input;

typedef struct {
    double value[2];
    int64_t n;
} library_output;

#endif
