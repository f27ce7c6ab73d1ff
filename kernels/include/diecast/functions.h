/* The macros that implement FORMULA and CHOICE. m4/generator/emit_functions.m4 writes the code that
 * uses them. */
#ifndef DIECAST_FUNCTIONS_H
#define DIECAST_FUNCTIONS_H

#include "diecast/tokens.h"

/* For users: names the formula called name, for that type. If there is no such formula, this is
 * DC_OP(type, name). */
#define DC_FORMULA(type, name) DC_LOOK_UP(DC_IS_FORMULA_, name, DC_OP)(type, name)

/* The name of a formula's function for one type. m4/scripts/hints.awk depends on its form. */
#define DC_INSTANCE(type, name) \
    DC_OWN(DC_PASTE(dc_formula_##name##_for_, DC_PASTE(DC_USUAL_NAME(type), __)))

/* Like DC_OP, but does not expand name, which BATCH may have defined as a macro. */
#define DC_OPERATOR(type, name) DC_PASTE(dc_op_##name##_for_, DC_USUAL_NAME(type))

/* A number for each type, so that #if can compare types. dc_counts.h defines most of the numbers.
 * An integer type has several names, which must all get one number. */
#define DC_NUMBER_OF(type)                                                \
    (DC_IS_WHOLE(DC_USUAL_NAME(type)) ? -DC_IS_WHOLE(DC_USUAL_NAME(type)) \
                                      : DC_PASTE(DC_NUMBER_OF_, type))

#define DC_HOLDS_ONLY_INTEGERS(type) \
    (DC_IS_WHOLE(DC_USUAL_NAME(type)) || DC_IS_WHOLE(DC_PASTE(DC_STEM_OF_, type)))
#define DC_NEED_INTEGER(type, formula, operand)                                              \
    static_assert((__typeof__(+(operand)))0.5 == 0,                                          \
                  "the formula " formula " has the real number " #operand ", and " DC_QUOTE( \
                      type) " holds only integers; write an integer, or drop that type");
#define DC_IS_WHOLE(word) DC_LOOK_UP(DC_WHOLE_, word, 0)
#define DC_WHOLE_int32_t 0, 1
#define DC_WHOLE_uint32_t 0, 2
#define DC_WHOLE_int64_t 0, 3
#define DC_WHOLE_uint64_t 0, 4
#define DC_WHOLE_int 0, 1
#define DC_WHOLE_uint 0, 1
#define DC_WHOLE_longlong 0, 1
#define DC_WHOLE_ulonglong 0, 1

/* Every value in a formula has the same type. Some operations return a scalar for a complex number
 * (DC_FROM_COMPLEX), or for a complex number or a vector (DC_FROM_COMPOUND). These macros convert
 * that scalar back to the formula's type. */
#define DC_FROM_COMPLEX(type, value) DC_LOOK_UP(DC_LIFT_, type, DC_AS_IT_IS)(type, value)
#define DC_FROM_COMPOUND(type, value) DC_LIFT_OF_STEM(DC_PASTE(DC_STEM_OF_, type))(type, value)
#define DC_LIFT_OF_STEM(stem) DC_LOOK_UP(DC_LIFT_LANE_, stem, DC_FROM_COMPLEX)
#define DC_AS_IT_IS(type, value) value
#define DC_LIFT_REAL(type, value) DC_OPERATOR(type, lift)((double)(value))
#define DC_LIFT_INTEGER(type, value) DC_OPERATOR(type, lift)(value)
#define DC_LIFT_dc_complex64 0, DC_LIFT_REAL
#define DC_LIFT_dc_complex128 0, DC_LIFT_REAL
#define DC_LIFT_LANE_float 0, DC_LIFT_REAL
#define DC_LIFT_LANE_double 0, DC_LIFT_REAL
#define DC_LIFT_LANE_int 0, DC_LIFT_INTEGER
#define DC_LIFT_LANE_uint 0, DC_LIFT_INTEGER
#define DC_LIFT_LANE_longlong 0, DC_LIFT_INTEGER
#define DC_LIFT_LANE_ulonglong 0, DC_LIFT_INTEGER

/* {DC_ZEROS} initializes every member of any type to zero, in both C and C++. */
#ifdef __CUDACC__
#define DC_ZEROS
#else
#define DC_ZEROS 0
#endif

#define DC_RETURN_ZERO(...)            \
    __VA_ARGS__ dc_zeros = {DC_ZEROS}; \
    return dc_zeros

#endif
