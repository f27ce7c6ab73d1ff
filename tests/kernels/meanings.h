/* What each built-in must return, worked out from its name as CUDA's manual describes it. */
#ifndef TESTS_MEANINGS_H
#define TESTS_MEANINGS_H

#include "formats.h"

typedef struct {
    const char *name;
    format result, operand;
    int arity;
} builtin;

/* Whether result is right for these three operands, of which only the first `arity` count. Stores a
 * right result in *wanted. Fails the test if the name has no meaning here. */
bool is_right(const builtin *function, const uint64_t *operands, uint64_t result, uint64_t *wanted);

#endif
