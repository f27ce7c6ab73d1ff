/* Makes each row of directed_table.h three functions, for the CPU. cpu_nearest.h has the fourth,
 * which rounds to nearest. */
#ifndef DIECAST_BUILTINS_CPU_DIRECTED_H
#define DIECAST_BUILTINS_CPU_DIRECTED_H

#include "diecast/builtins/types.h"
#include "diecast/operations.h"

#define DC_DIRECTED_IN(mode, name, result, arity, operand, method)                    \
    static inline DC_UNUSED result name##mode(DC_OPERANDS_##arity(DC_TYPE_##operand)) \
    {                                                                                 \
        return dc_cpu_##method##_for_##result(DC_EACH_##arity(+), dc_mode##mode);     \
    }
#define DC_DIRECTED(...)             \
    DC_DIRECTED_IN(_rz, __VA_ARGS__) \
    DC_DIRECTED_IN(_ru, __VA_ARGS__) DC_DIRECTED_IN(_rd, __VA_ARGS__)

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdouble-promotion"
#include "diecast/builtins/directed_table.h"
#pragma GCC diagnostic pop

#undef DC_DIRECTED
#undef DC_DIRECTED_IN

#endif
