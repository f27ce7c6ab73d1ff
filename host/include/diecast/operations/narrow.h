/* The operations of an 8-bit or 16-bit floating-point type, DC_SELF. Each converts with
 * DC_TO_FLOAT, computes in float, and converts back with DC_FROM_FLOAT. */

#define DC_UNARY(name)                                                  \
    DC_OPERATION DC_SELF DC_OF_SELF(name)(DC_SELF a)                    \
    {                                                                   \
        return DC_FROM_FLOAT(dc_op_##name##_for_float(DC_TO_FLOAT(a))); \
    }
#define DC_BINARY(name, type, convert)                                            \
    DC_OPERATION type DC_OF_SELF(name)(DC_SELF a, DC_SELF b)                      \
    {                                                                             \
        return convert(dc_op_##name##_for_float(DC_TO_FLOAT(a), DC_TO_FLOAT(b))); \
    }

DC_OPERATION DC_SELF DC_OF_SELF(lift)(double a) { return DC_FROM_FLOAT((float)a); }

DC_UNARY(neg)
DC_UNARY(abs)
DC_UNARY(square)
DC_UNARY(conj)
DC_UNARY(sqrt)
DC_BINARY(add, DC_SELF, DC_FROM_FLOAT)
DC_BINARY(sub, DC_SELF, DC_FROM_FLOAT)
DC_BINARY(mul, DC_SELF, DC_FROM_FLOAT)
DC_BINARY(div, DC_SELF, DC_FROM_FLOAT)
DC_BINARY(min, DC_SELF, DC_FROM_FLOAT)
DC_BINARY(max, DC_SELF, DC_FROM_FLOAT)
DC_BINARY(lt, bool, )
DC_BINARY(le, bool, )
DC_BINARY(gt, bool, )
DC_BINARY(ge, bool, )
DC_BINARY(eq, bool, )
DC_BINARY(ne, bool, )

#undef DC_UNARY
#undef DC_BINARY
#undef DC_SELF
#undef DC_TO_FLOAT
#undef DC_FROM_FLOAT
