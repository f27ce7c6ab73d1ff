#include "diecast/builtins.h"

#include "diecast/builtins/types.h"

#undef DC_TYPE_one
#undef DC_TYPE_pair
#if DC_IS(half)
#define ROWS_OF_HALF
#define DC_TYPE_one half
#define DC_TYPE_pair half2
#elif DC_IS(bfloat16)
#define ROWS_OF_BFLOAT16
#define DC_TYPE_one __nv_bfloat16
#define DC_TYPE_pair __nv_bfloat162
#else
#define OTHER_ROWS
#endif
#define DC_TYPE_e4m3 dc_fp8_e4m3
#define DC_TYPE_e5m2 dc_fp8_e5m2

/* Reads the low end of a word as a value of the type. */
#define OPERAND(type, k) (*(const DC_TYPE_##type *)&operands[3 * i + (k)])
#define CALL_1(name, type) name(OPERAND(type, 0))
#define CALL_2(name, type) name(OPERAND(type, 0), OPERAND(type, 1))
#define CALL_3(name, type) name(OPERAND(type, 0), OPERAND(type, 1), OPERAND(type, 2))

DC_KERNEL
{
    const int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i >= count)
        return;
    int this_row = 0;

#define ROW(name, result, arity, operand)                                              \
    if (row == this_row++) {                                                           \
        const __typeof__(CALL_##arity(name, operand)) y = CALL_##arity(name, operand); \
        static_assert(sizeof y == sizeof(DC_TYPE_##result), "it has widened");         \
        *(DC_TYPE_##result *)&results[i] = y;                                          \
        return;                                                                        \
    }
#include "calling_rows.h"
}
