#define GIVE(name, ...)                                                                           \
    case GENERIC_##name: {                                                                        \
        const __typeof__(DC_OP(TYPE, name)(__VA_ARGS__)) result = DC_OP(TYPE, name)(__VA_ARGS__); \
        memcpy(&results[i], &result, sizeof result);                                              \
        break;                                                                                    \
    }
#define OF_A(name) GIVE(name, a[i])
#define OF_AB(name) GIVE(name, a[i], b[i])

/* clang-format off */
#define LANES_int4 0, 4
#define LANES_uint3 0, 3
#define LANES_longlong3 0, 3
#define LANES_ulonglong2 0, 2
#define LANES_float2 0, 2
#define LANES_float3 0, 3
#define LANES_double4 0, 4
#define LANES_OF(type) DC_LOOK_UP(LANES_, type, 1)

DC_KERNEL
{
    const int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i >= count)
        return;
    memset(&results[i], 0, sizeof *results);
    switch (operation) {
    GENERIC_ARITHMETIC(OF_A, OF_AB)
#if KIND == GENERIC_INTEGER
    GIVE(lift, scalars[i])
#else
    GIVE(lift, literals[i])
#endif
#if KIND != GENERIC_COMPLEX
    GENERIC_ORDER(OF_AB)
#endif
#if KIND != GENERIC_INTEGER && KIND != GENERIC_NARROW
    GENERIC_ANALYTIC(OF_A, OF_AB)
#endif
#if KIND == GENERIC_REAL || KIND == GENERIC_DUAL || KIND == GENERIC_INTERVAL
    GENERIC_USUAL(OF_A, OF_AB)
    GIVE(fma, a[i], b[i], c[i])
#endif
#if KIND == GENERIC_INTEGER || KIND == GENERIC_REAL || KIND == GENERIC_DUAL
    OF_AB(mod)
#endif
#if KIND == GENERIC_INTEGER || KIND == GENERIC_REAL
    OF_AB(dot)
#endif
#if KIND == GENERIC_REAL || KIND == GENERIC_COMPLEX
    OF_A(length)
#endif
#if KIND == GENERIC_REAL && LANES_OF(TYPE) > 1
    OF_A(normalize)
#endif
#if LANES_OF(TYPE) == 3
    OF_AB(cross)
#endif
#if LANES_OF(TYPE) > 1 || KIND == GENERIC_COMPLEX
    GIVE(scale, a[i], scalars[i])
#endif
#if KIND == GENERIC_COMPLEX
    OF_A(conj) OF_A(arg)
#endif
#if KIND == GENERIC_INTERVAL
    OF_AB(hull)
#endif
#if KIND == GENERIC_NARROW
    OF_A(sqrt)
#endif
    default: memset(&results[i], 0xff, sizeof *results);
    }
}
/* clang-format on */
