/* Expands ROW(name, shape) for each function of libdevice_table.h, and undefines ROW. */
#define DC_IN_LIBM(name, shape) ROW(name, shape)
#define DC_IN_CUDA(name, shape, ...) ROW(name, shape)
#define DC_NAMED(name, shape, ...) ROW(name, shape)
#define DC_ROUNDED(name, shape, ...) \
    ROW(name##_rn, shape) ROW(name##_rz, shape) ROW(name##_ru, shape) ROW(name##_rd, shape)
#include "diecast/operations/libdevice_table.h"
#undef DC_IN_LIBM
#undef DC_IN_CUDA
#undef DC_NAMED
#undef DC_ROUNDED
#undef ROW
