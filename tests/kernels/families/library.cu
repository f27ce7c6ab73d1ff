#define REAL_RESULT(call)                                              \
    {                                                                  \
        static_assert(sizeof(call) == sizeof(REAL), "it has widened"); \
        value[0] = call;                                               \
    }
#define CALL_x(f) REAL_RESULT(f(x[0]))
#define CALL_xy(f) REAL_RESULT(f(x[0], x[1]))
#define CALL_xyz(f) REAL_RESULT(f(x[0], x[1], x[2]))
#define CALL_xyzw(f) REAL_RESULT(f(x[0], x[1], x[2], x[3]))
#define CALL_xn(f) REAL_RESULT(f(x[0], (int)in.n))
#define CALL_nx(f) REAL_RESULT(f((int)in.n, x[0]))
#define CALL_array(f) REAL_RESULT(f(4, x))
#define CALL_frexp(f) REAL_RESULT(f(x[0], &part)) n = part
#define CALL_modf(f) REAL_RESULT(f(x[0], &value[1]))
#define CALL_remquo(f) REAL_RESULT(f(x[0], x[1], &part)) n = part
#define CALL_sincos(f) f(x[0], &value[0], &value[1])
#define CALL_nan(f) REAL_RESULT(f(""))
#define CALL_to_bool(f) n = (int64_t)f(x[0])
#define CALL_to_int CALL_to_bool
#define CALL_to_uint CALL_to_bool
#define CALL_to_ll CALL_to_bool
#define CALL_to_ull CALL_to_bool
#define CALL_from_int(f) REAL_RESULT(f((int)in.n))
#define CALL_from_uint(f) REAL_RESULT(f((unsigned)in.n))
#define CALL_from_ll(f) REAL_RESULT(f(in.n))
#define CALL_from_ull(f) REAL_RESULT(f((uint64_t)in.n))

DC_KERNEL
{
    const int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i >= count)
        return;
    const library_input in = inputs[i];
    const REAL x[] = {(REAL)in.x[0], (REAL)in.x[1], (REAL)in.x[2], (REAL)in.x[3]};
    REAL value[] = {0, 0};
    int64_t n = 0;
    int part = 0, this_row = 0;

#define ROW(name, shape)                 \
    if (row == this_row++) {             \
        CALL_##shape(DC_OP(REAL, name)); \
    }
#include "library_rows.h"

    const library_output out = {{(double)value[0], (double)value[1]}, n};
    outputs[i] = out;
}
