/* A value with a bound on its error. */
#ifndef MEASURED_H
#define MEASURED_H

#include "diecast/operations.h"

typedef struct {
    float value, error;
} measured;

DC_EVERYWHERE measured DC_OP(measured, lift)(double literal)
{
    const measured exact = {(float)literal, 0};
    return exact;
}

DC_EVERYWHERE measured DC_OP(measured, sub)(measured a, measured b)
{
    const measured difference = {a.value - b.value, a.error + b.error};
    return difference;
}

DC_EVERYWHERE measured DC_OP(measured, mul)(measured a, measured b)
{
    const measured product = {a.value * b.value, DC_OP(float, abs)(a.value * b.error) +
                                                     DC_OP(float, abs)(b.value * a.error)};
    return product;
}

#endif
