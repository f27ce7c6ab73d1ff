static inline double parabola(double x) { return x * x - 3; }

DC_REFERENCE
{
    /* clang-format off */
    const double answers[] = {
        13, 2.0001e-4, 13, 4, 5, 2 * CURVE(8) + 0.5, 2, 3,  /* formulas */
        3, 2, 1, 6, 6, 5, 6, 2, 1, 8, 7, 2,                 /* swizzles */
        sizeof(REAL), 1,                                    /* types */
        -2, -4, -4, -3.2};                                  /* scalars in formulas */
    /* clang-format on */
    memcpy(out, answers, sizeof answers);
}
