# Applies one operation of generic_operations.h to each a, b and c. A result of another type,
# such as that of a comparison, goes at the start of its element.
FAMILY(generic, generic.cu)
HEADER(generic_operations.h)
BATCH()

AXIS((type, part, kind),
    i32 = (int32_t, int32_t, GENERIC_INTEGER),
    u32 = (unsigned, uint32_t, GENERIC_INTEGER),
    i64 = (int64_t, int64_t, GENERIC_INTEGER),
    u64 = (uint64_t, uint64_t, GENERIC_INTEGER),
    i32x4 = (int4, int32_t, GENERIC_INTEGER),
    u32x3 = (uint3, uint32_t, GENERIC_INTEGER),
    i64x3 = (longlong3, int64_t, GENERIC_INTEGER),
    u64x2 = (ulonglong2, uint64_t, GENERIC_INTEGER),
    f32 = (float, float, GENERIC_REAL),
    f64 = (double, double, GENERIC_REAL),
    f32x2 = (float2, float, GENERIC_REAL),
    f32x3 = (float3, float, GENERIC_REAL),
    f64x4 = (double4, double, GENERIC_REAL),
    half = (dc_half, dc_half, GENERIC_NARROW),
    bfloat = (dc_bfloat16, dc_bfloat16, GENERIC_NARROW),
    complex64 = (dc_complex64, float, GENERIC_COMPLEX),
    complex128 = (dc_complex128, double, GENERIC_COMPLEX),
    dual32 = (dc_dual32, float, GENERIC_DUAL),
    dual64 = (dc_dual64, double, GENERIC_DUAL),
    interval32 = (dc_interval32, float, GENERIC_INTERVAL),
    interval64 = (dc_interval64, double, GENERIC_INTERVAL))
CONSTANT(int, parts, sizeof(TYPE) / sizeof(PART))
CONSTANT(int, part_size, sizeof(PART))
CONSTANT(int, sort, KIND)

ARG(int, operation)
ARG(int, count)
IN(TYPE, a, count)
IN(TYPE, b, count)
IN(TYPE, c, count)
IN(PART, scalars, count)
IN(double, literals, count)
OUT(TYPE, results, count)

BLOCK(64)
COVER(count)
