# A user's own type and function, formulas at several types, and swizzles. reference.c has the
# answers.
FAMILY(typed, typed.cu)
HEADER(measured.h)
CPU(body.c)
REFERENCE(reference.c)
BATCH(twice)

AXIS(real, f32 = float, f64 = double)
AXIS(curve, parabola, cbrt)                     # a formula, and an operation
CONSTANT(int, lift, 3)

FORMULA(parabola, (REAL, double, measured), (x), x*x - LIFT)
FORMULA(sphere, REAL, (x, y, z), sqrt(x*x + y*y + z*z) - 2)
FORMULA(bent, REAL, (x), twice(CURVE(x)) + 1/2 + 0*M_PI)
FORMULA(minus, (int32_t, float3, int), (a), -a)
FORMULA(min, (int, float3), (a, b), minus(max(-a, -b)) % 5)
FORMULA(bounced, (float3, int2), (d, n), d - 2*dot(d, n)*n)
FORMULA(unit, (dc_complex64, float2), (z), abs(z) / length(z) * z)

OUT(double, out, 26)
BLOCK(1)
GRID(1)
TOLERANCE(1e-6)
CHECK_CASE(only)
