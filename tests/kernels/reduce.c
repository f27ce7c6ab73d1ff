/* The family reduce. */
#include "reduce.h"
#include "support.h"

typedef union {
    float f32;
    double f64;
    int32_t i32;
} number;

static size_t size_of(int id) { return reduce_type_of(id) == REDUCE_TYPE_F64 ? 8 : 4; }

static double value_of(int id, number x)
{
    const int type = reduce_type_of(id);
    return type == REDUCE_TYPE_F32 ? x.f32 : type == REDUCE_TYPE_F64 ? x.f64 : (double)x.i32;
}

static void set(int id, void *values, int64_t i, double value)
{
    const int type = reduce_type_of(id);
    const number x = type == REDUCE_TYPE_F32   ? (number){.f32 = (float)value}
                     : type == REDUCE_TYPE_F64 ? (number){.f64 = value}
                                               : (number){.i32 = (int32_t)value};
    memcpy((char *)values + i * size_of(id), &x, size_of(id));
}

/* One table call on n of the values, from the given one on. */
static double launch(dc_where on, int id, const void *values, int64_t first, int64_t n)
{
    number result = {0};
    char *copy = dc_upload(on, values, (first + n) * size_of(id));
    reduce_args args = {on, n, copy + first * size_of(id), .result = dc_alloc(on, sizeof result)};
    assert_ok(reduce_scratch_bytes(id, &args, &args.dc_scratch.bytes));
    args.dc_scratch.memory = dc_alloc(on, args.dc_scratch.bytes);
    assert_ok(reduce_kernels[id](&args));
    assert_ok(dc_download(on, &result, args.result, size_of(id)));
    dc_free(on, copy);
    dc_free(on, args.result);
    dc_free(on, args.dc_scratch.memory);
    return value_of(id, result);
}

/* Small whole numbers keep every sum exact, so a value that is lost or read twice must show. The
 * extremes are at the ends, where the unaligned values are. */
static void check_size(dc_where on, int id, int64_t first, int64_t n)
{
    unsigned short seed[3] = {(unsigned short)id, (unsigned short)n};
    char *values = malloc((first + n + 1) * size_of(id));
    ck_assert_ptr_nonnull(values);
    for (int64_t i = 0; i < first + n; i++)
        set(id, values, i, i < first ? 1000 : nrand48(seed) % 2 ? 1 : -1);
    if (n > 0) {
        set(id, values, first, first % 2 ? 50 : -60);
        set(id, values, first + n - 1, first % 2 ? -70 : 80);
    }

    number want = {0};
    assert_ok(reduce_reference(
        id, &(reduce_args){.n = n, .values = values + first * size_of(id), .result = &want}));
    assert_near(launch(on, id, values, first, n), value_of(id, want), 0, "%s of %ld from %ld",
                reduce_name(id), (long)n, (long)first);
    free(values);
}

START_TEST(every_variant_matches_the_reference)
{
    const dc_where on = enter(_i);
    for (int id = 1; id < REDUCE_COUNT; id++) {
        const int64_t tile = (int64_t)reduce_threads_of(id) * reduce_items_of(id);
        check_size(on, id, id % 4, 2 * tile + 37);
        check_size(on, id, 1, 2);
        if (_i == ON_GPU) {
            check_size(on, id, 0, tile);
            check_size(on, id, 3, tile - 1);
        }
    }
}
END_TEST

START_TEST(blocks_take_several_tiles_of_a_long_array)
{
    const dc_where on = enter(_i);
    for (int id = 1; id < REDUCE_COUNT; id++)
        if (reduce_op_of(id) == REDUCE_OP_SUM)
            check_size(on, id, 1, 9000LL * reduce_threads_of(id) * reduce_items_of(id) / 2 + 5);
}
END_TEST

static const struct {
    const char *variant;
    int n;
    double values[3], want;
} known[] = {{"sum+f64", 3, {1.5, 2, -0.25}, 3.25},
             {"sum+i32", 2, {INT32_MAX, 2}, INT32_MIN + 1},
             {"sum+f32", 0, {0}, 0},
             {"min+f32", 0, {0}, INFINITY},
             {"max+f64", 0, {0}, -INFINITY},
             {"min+i32", 0, {0}, INT32_MAX},
             {"max+i32", 2, {-5, -3}, -3},
             {"min+f32", 3, {NAN, 4, NAN}, 4},
             {"max+f64", 3, {-2, NAN, -7}, -2}};

START_TEST(known_answers_come_from_the_kernel_and_the_reference)
{
    const dc_where on = enter(_i);
    for (int k = 0; k < COUNT(known); k++) {
        const int id = reduce_find(known[k].variant);
        number values[3], got = {0}, want = {0};
        for (int i = 0; i < known[k].n; i++)
            set(id, values, i, known[k].values[i]);
        assert_ok(reduce_run(id, &(reduce_args){on, known[k].n, values, .result = &got}));
        assert_ok(reduce_reference(id, &(reduce_args){on, known[k].n, values, .result = &want}));
        ck_assert_msg(value_of(id, got) == known[k].want && value_of(id, want) == known[k].want,
                      "case %d gave %g and %g", k, value_of(id, got), value_of(id, want));
    }
}
END_TEST

START_TEST(a_value_past_four_billion_is_found)
{
    const dc_where on = enter(_i);
    const int64_t n = (INT64_C(1) << 32) + 100;
    const int32_t marked[] = {41, 1};
    int32_t *values = dc_alloc(on, n * sizeof *values), result = 0;
    void *source = dc_upload(on, marked, sizeof marked);
    ck_assert_msg(values, "%s", dc_error());
    assert_ok(dc_zero(on, values, n * sizeof *values));

    /* A first reduction writes 42 near the end. */
    const int id = reduce_find("sum+i32");
    const dc_buffer scratch = {dc_alloc(on, 1 << 16), 1 << 16};
    assert_ok(reduce_kernels[id](&(reduce_args){on, 2, source, &values[n - 50], scratch}));
    assert_ok(dc_zero(on, source, sizeof marked));
    assert_ok(reduce_kernels[id](&(reduce_args){on, n, values, source, scratch}));
    assert_ok(dc_download(on, &result, source, sizeof result));
    ck_assert_int_eq(result, 42);
}
END_TEST

void add_tests(void)
{
    add_on(every_variant_matches_the_reference, CPU_AND_GPU);
    add_isolated(blocks_take_several_tiles_of_a_long_array);
    add_on(known_answers_come_from_the_kernel_and_the_reference, CPU_AND_GPU);
    add_isolated(a_value_past_four_billion_is_found);
}
