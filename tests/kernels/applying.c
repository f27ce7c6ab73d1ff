#include "applying.h"

#include <float.h>

#include "support.h"

#define NAME(name) #name,
const char *const operation_names[] = {GENERIC_OPERATIONS(NAME)};

bool is_comparison(int operation)
{
    return operation == GENERIC_eq || operation == GENERIC_ne ||
           (operation >= GENERIC_lt && operation <= GENERIC_ge);
}

bool is_unsigned(int id) { return *generic_name(id) == 'u'; }

long double epsilon_of(int id)
{
    if (generic_sort_of(id) == GENERIC_NARROW)
        return id == GENERIC_ID_HALF ? 0x1p-10 : 0x1p-7;
    return generic_part_size_of(id) == 4 ? FLT_EPSILON : DBL_EPSILON;
}

typedef union {
    dc_half half;
    dc_bfloat16 bfloat;
    float f32;
    double f64;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
} part;

static long double get(int id, const unsigned char *array, int index)
{
    const size_t size = (size_t)generic_part_size_of(id);
    part x = {.u64 = 0};
    memcpy(&x, array + index * size, size);
    if (size == 2)
        return id == GENERIC_ID_HALF ? dc_half_to_float(x.half) : dc_bfloat16_to_float(x.bfloat);
    if (generic_sort_of(id) != GENERIC_INTEGER)
        return size == 4 ? x.f32 : x.f64;
    if (is_unsigned(id))
        return size == 4 ? x.u32 : x.u64;
    return size == 4 ? x.i32 : x.i64;
}

/* Leaves value as it was stored. Integers wrap. */
static void set(int id, unsigned char *array, int index, long double *value)
{
    const size_t size = (size_t)generic_part_size_of(id);
    part x = {.f64 = (double)*value};
    if (generic_sort_of(id) == GENERIC_INTEGER)
        x.u64 = *value < 0 ? (uint64_t)(int64_t)*value : (uint64_t)*value;
    else if (id == GENERIC_ID_HALF)
        x.half = dc_float_to_half((float)*value);
    else if (id == GENERIC_ID_BFLOAT)
        x.bfloat = dc_float_to_bfloat16((float)*value);
    else if (size == 4)
        x.f32 = (float)*value;
    memcpy(array + index * size, &x, size);
    *value = get(id, array, index);
}

bool apply(dc_where on, int id, int operation, trial *trials)
{
    static _Alignas(32) unsigned char arrays[5][TRIALS * 32];
    double literals[TRIALS];
    const int parts = generic_parts_of(id), size = parts * generic_part_size_of(id);
    for (int t = 0; t < TRIALS; t++) {
        for (int p = 0; p < parts; p++) {
            set(id, arrays[0], t * parts + p, &trials[t].a[p]);
            set(id, arrays[1], t * parts + p, &trials[t].b[p]);
            set(id, arrays[2], t * parts + p, &trials[t].c[p]);
        }
        set(id, arrays[3], t, &trials[t].scalar);
        literals[t] = trials[t].literal;
    }
    assert_ok(generic_run(id, &(generic_args){on, operation, TRIALS, arrays[0], arrays[1],
                                              arrays[2], arrays[3], literals, arrays[4]}));
    for (int t = 0; t < TRIALS; t++) {
        for (int p = 0; p < parts; p++)
            trials[t].result[p] = get(id, arrays[4], t * parts + p);
        if (is_comparison(operation))
            trials[t].result[0] = arrays[4][(ptrdiff_t)t * size];
    }
    for (int i = 0; i < TRIALS * size; i++)
        if (arrays[4][i] != 0xff)
            return true;
    return false;
}

long double evaluate(int operation, long double a, long double b, long double c)
{
#define IS(name, value)  \
    case GENERIC_##name: \
        return value;
#define OF_A(name) IS(name, name##l(a))
#define OF_AB(name) IS(name, name##l(a, b))
#define rsqrtl(a) (1 / sqrtl(a))
#define exp10l(a) powl(10, a)
    /* clang-format off */
    switch (operation) {
    GENERIC_ANALYTIC(OF_A, OF_AB) GENERIC_USUAL(OF_A, OF_AB)
    IS(neg, -a) IS(abs, a < 0 ? -a : a) IS(square, a * a) IS(fma, fmal(a, b, c))
    IS(add, a + b) IS(sub, a - b) IS(mul, a * b) IS(div, a / b) IS(mod, fmodl(a, b))
    IS(min, a < b ? a : b) IS(max, a < b ? b : a)
    IS(eq, a == b) IS(ne, a != b) IS(lt, a < b) IS(le, a <= b) IS(gt, a > b) IS(ge, a >= b)
    default: return NAN;
    }
    /* clang-format on */
}

long double between(unsigned short *seed, long double lo, long double hi)
{
    return lo + (hi - lo) * (erand48(seed) + erand48(seed) * 0x1p-48L);
}
