/* Converts a scalar from its type in the args struct to the type that a variant gives it. */
#include <string.h>

#include "diecast/generated/family.h"

/* long double holds every int64_t, uint64_t and double. */
static long double real_part(dc_number_kind carrier, const void *from)
{
    if (carrier == DC_SIGNED)
        return *(const int64_t *)from;
    if (carrier == DC_UNSIGNED)
        return *(const uint64_t *)from;
    return *(const double *)from;
}

static bool holds(long double value, int bits, bool is_signed)
{
    long double half = (long double)(UINT64_C(1) << (bits - 1));
    if (!(value >= (is_signed ? -half : 0) && value < (is_signed ? half : 2 * half)))
        return false;
    return value < 0 ? (long double)(int64_t)value == value : (long double)(uint64_t)value == value;
}

static bool convert_integer(const dc_call *call, const dc_scalar *scalar, long double value,
                            void *to)
{
    const long double exact_in_double = 0x1p53L;
    const bool came_as_double = scalar->carrier != DC_SIGNED && scalar->carrier != DC_UNSIGNED;
    const int bits = scalar->kind == DC_BOOL ? 1 : 8 * (int)scalar->size;
    if (!holds(value, bits, scalar->kind == DC_SIGNED)) {
        dc_refuse(call, "%s = %.21Lg does not fit %s; pass a whole number in its range",
                  scalar->name, value, scalar->type);
        return false;
    }
    if (came_as_double && (value >= exact_in_double || value <= -exact_in_double)) {
        dc_refuse(call,
                  "%s = %.21Lg is a double in the args struct, and may have been rounded; keep it "
                  "below 2^53, or give its axis only types such as uint64_t",
                  scalar->name, value);
        return false;
    }

    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the low bytes must come first");
    const uint64_t whole = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    memcpy(to, &whole, scalar->size);
    return true;
}

bool dc_convert(const dc_call *call, const dc_scalar *scalar, const void *from, void *to)
{
    /* The commonest conversions avoid long double, which would take a tenth of a call's time. */
    if (scalar->carrier == DC_DOUBLE && scalar->kind == DC_FLOAT) {
        *(float *)to = (float)*(const double *)from;
        return true;
    }
    if (scalar->carrier == scalar->kind && scalar->size == sizeof(int64_t)) {
        memcpy(to, from, sizeof(int64_t));
        return true;
    }
    const long double re = real_part(scalar->carrier, from);
    const double im = scalar->carrier == DC_COMPLEX128 ? ((const double *)from)[1] : 0;
    if (im != 0 && scalar->kind != DC_COMPLEX64 && scalar->kind != DC_COMPLEX128) {
        dc_refuse(call, "%s has the imaginary part %g, and is a %s here; make that part 0",
                  scalar->name, im, scalar->type);
        return false;
    }

    switch (scalar->kind) {
    case DC_FP8_E4M3:
        *(dc_fp8_e4m3 *)to = dc_float_to_fp8_e4m3((float)re);
        return true;
    case DC_FP8_E5M2:
        *(dc_fp8_e5m2 *)to = dc_float_to_fp8_e5m2((float)re);
        return true;
    case DC_HALF:
        *(dc_half *)to = dc_float_to_half((float)re);
        return true;
    case DC_BFLOAT16:
        *(dc_bfloat16 *)to = dc_float_to_bfloat16((float)re);
        return true;
    case DC_FLOAT:
        *(float *)to = (float)re;
        return true;
    case DC_DOUBLE:
        *(double *)to = (double)re;
        return true;
    case DC_COMPLEX64:
        *(dc_complex64 *)to = (dc_complex64){(float)re, (float)im};
        return true;
    case DC_COMPLEX128:
        *(dc_complex128 *)to = (dc_complex128){(double)re, im};
        return true;
    default:
        return convert_integer(call, scalar, re, to);
    }
}
