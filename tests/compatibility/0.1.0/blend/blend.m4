# y[i] = op(alpha * x[i], y[i]), for two operators and two precisions.
FAMILY(blend, blend.cu)
TABLE(kernels)                              # short name for blend_kernels

AXIS(op, plus = op_plus, times = op_times)  # OP is the function
AXIS(real, f32 = float, f64 = double)       # REAL is the type
FLAG(clamp)                                 # CLAMP is 0 (noclamp) or 1 (clamp)
TUNE(threads, 128, 256)                     # same answer, other speed

ARG(int64_t, n)
ARG(REAL, alpha)
IN(REAL, x, n)
INOUT(REAL, y, n)

BLOCK(THREADS)
COVER(n)                                    # enough blocks for n threads

CASE(large, n = 1 << 24, alpha = 0.5)       # what check, bench and tune run
