/* The operations that the family generic can apply, by their operands. */
#ifndef TESTS_GENERIC_OPERATIONS_H
#define TESTS_GENERIC_OPERATIONS_H

#define GENERIC_INTEGER 0
#define GENERIC_REAL 1
#define GENERIC_NARROW 2
#define GENERIC_COMPLEX 3
#define GENERIC_DUAL 4
#define GENERIC_INTERVAL 5

/* clang-format off */
#define GENERIC_ARITHMETIC(A, AB) \
    A(neg) A(abs) A(square) AB(add) AB(sub) AB(mul) AB(div) AB(eq) AB(ne)
#define GENERIC_ORDER(AB) AB(min) AB(max) AB(lt) AB(le) AB(gt) AB(ge)
#define GENERIC_ANALYTIC(A, AB) \
    A(sqrt) A(exp) A(log) A(sin) A(cos) A(tan) A(sinh) A(cosh) A(tanh) AB(pow)
#define GENERIC_USUAL(A, AB)                                                                       \
    A(fabs) A(floor) A(ceil) A(trunc) A(round) A(rint) A(rsqrt) A(cbrt) A(exp2) A(exp10) A(expm1)  \
    A(log2) A(log10) A(log1p) A(asin) A(acos) A(atan) A(asinh) A(acosh) A(atanh) A(erf) A(erfc)    \
    AB(fmin) AB(fmax) AB(hypot) AB(atan2)
#define GENERIC_OPERATIONS(X)                                                                      \
    GENERIC_ARITHMETIC(X, X) GENERIC_ORDER(X) GENERIC_ANALYTIC(X, X) GENERIC_USUAL(X, X)           \
    X(lift) X(fma) X(mod) X(dot) X(length) X(normalize) X(cross) X(scale) X(conj) X(arg) X(hull)
/* clang-format on */

#define GENERIC_CONSTANT(name) GENERIC_##name,
enum { GENERIC_OPERATIONS(GENERIC_CONSTANT) GENERIC_OPERATION_COUNT };

#endif
