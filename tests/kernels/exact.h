/* What each function of libdevice should give, from MPFR. */
#ifndef TESTS_EXACT_H
#define TESTS_EXACT_H

#include <stdbool.h>

#include "library.h"

typedef struct {
    library_output right; /* rounded correctly to the type */
    double ulps;          /* how far CUDA says that its values may be from those */
    double absolute;      /* or, if this is not 0, how far they may be in all */
    bool ignores_n, ignores_sign_of_zero;
    int modulus; /* if not 0, n is right if it has this remainder */
} expectation;

/* False if there is no function of that name. */
bool expect(const char *name, bool is_double, const library_input *in, expectation *out);

#endif
