/* Lookup, launching and memory, through the blend example and the scalar family. */
#include <pthread.h>
#include <sys/resource.h>

#include "apart.h"
#include "blend.h"
#include "cpu/host_memory.h"
#include "diecast/generated/family.h"
#include "scalar.h"
#include "support.h"

static const struct {
    const char *term;
    int id;
} found[] = {
    {"", BLEND_ID_PLUS_F32_NOCLAMP_THREADS128},
    {"f64+times", BLEND_ID_TIMES_F64_NOCLAMP_THREADS128},
    {" Clamp + THREADS256 ", BLEND_ID_PLUS_F32_CLAMP_THREADS256},
    {"blend:op=times+threads=256+clamp=1", BLEND_ID_TIMES_F32_CLAMP_THREADS256},
    {"plus+plus", BLEND_ID_PLUS_F32_NOCLAMP_THREADS128},
};

START_TEST(find_takes_any_order_and_defaults)
{
    ck_assert_int_eq(blend_find(found[_i].term), found[_i].id);
}
END_TEST

START_TEST(names_values_and_ids_agree)
{
    ck_assert_int_eq(BLEND_COUNT, 17);
    for (int id = 1; id < BLEND_COUNT; id++) {
        ck_assert_int_eq(blend_find(blend_name(id)), id);
        ck_assert_int_eq(
            blend_id(blend_op_of(id), blend_real_of(id), blend_clamp_of(id), blend_threads_of(id)),
            id);
    }
#define BLEND_VARIANT(id, symbol, name, op, real, clamp, threads) \
    ck_assert_str_eq(blend_name(id), name);                       \
    ck_assert_int_eq(blend_threads_of(id), threads);              \
    ck_assert_int_eq(blend_real_of(id) == BLEND_REAL_F64, sizeof(real) == 8);
#include "blend.def"
#undef BLEND_VARIANT
    ck_assert_str_eq(blend_name(-1), "none");
    ck_assert_str_eq(blend_name(BLEND_COUNT), "none");
    ck_assert_int_eq(scalar_find("shift=-1+u32"), SCALAR_ID_U32_SHIFTM1);
    ck_assert_int_eq(scalar_find("shift=0"), SCALAR_ID_I8_SHIFT0);
    ck_assert_int_eq(scalar_find("shift=1"), SCALAR_NONE);
    ck_assert_int_eq(scalar_id(SCALAR_NUMBER_SINGLE, SCALAR_SHIFT_0), SCALAR_ID_SINGLE_SHIFT0);
}
END_TEST

static const char *const not_found[][2] = {
    {"minus", "blend: no value is called \"minus\"; op is plus or times; real is f32 or f64"},
    {"plus+times", "plus and times are both values of op"},
    {"real=plus", "no value is called \"real=plus\""},
    {"threads=64", "threads is threads128 or threads256"},
    {NULL, "the name is NULL"},
};

START_TEST(slot_zero_keeps_the_message_of_the_lookup)
{
    int id = blend_find(not_found[_i][0]);
    ck_assert_int_eq(id, BLEND_NONE);
    assert_has(dc_error(), not_found[_i][1]);
    dc_fail(DC_OUT_OF_MEMORY, "something else");
    assert_fails(kernels[id](NULL), DC_UNKNOWN_VARIANT, not_found[_i][1]);
}
END_TEST

START_TEST(bad_ids_are_refused)
{
    blend_args args = {0};
    assert_fails(kernels[BLEND_NONE](&args), DC_UNKNOWN_VARIANT, "0 is not the id of a variant");
    assert_fails(blend_run(BLEND_COUNT, &args), DC_UNKNOWN_VARIANT, "from 1 to 16");
    assert_fails(blend_run(-1, &args), DC_UNKNOWN_VARIANT, "-1 is not the id");
    assert_fails(kernels[blend_id(0, 0, 0, 100)](&args), DC_UNKNOWN_VARIANT,
                 "100 is not a value of threads");
}
END_TEST

static void check_blend(dc_where on, int id, int n)
{
    enum { MOST = 1000 };
    const bool is_double = blend_real_of(id) == BLEND_REAL_F64;
    double x[MOST + 1], y[MOST + 1];
    float narrow_x[MOST + 1], narrow_y[MOST + 1];
    for (int i = 0; i <= MOST; i++) {
        x[i] = narrow_x[i] = (float)(i % 13 - 6);
        y[i] = narrow_y[i] = (float)(i % 7 - 2);
    }
    void *host_y = is_double ? (void *)y : narrow_y;
    size_t bytes = is_double ? sizeof x : sizeof narrow_x;
    void *device_x = dc_upload(on, is_double ? (void *)x : narrow_x, bytes);
    void *device_y = dc_upload(on, host_y, bytes);
    assert_ok(
        kernels[id](&(blend_args){.dc = on, .n = n, .alpha = 0.5, .x = device_x, .y = device_y}));
    assert_ok(dc_download(on, host_y, device_y, bytes));
    assert_ok(dc_free(on, device_x));
    assert_ok(dc_free(on, device_y));

    for (int i = 0; i <= MOST; i++) {
        double a = 0.5 * (i % 13 - 6), b = i % 7 - 2;
        double want = blend_op_of(id) == BLEND_OP_PLUS ? a + b : a * b;
        want = i >= n ? b : blend_clamp_of(id) ? fmax(want, 0) : want;
        assert_near(is_double ? y[i] : narrow_y[i], want, 0, "%s, n = %d, [%d]", blend_name(id), n,
                    i);
    }
}

START_TEST(every_blend_is_right_at_every_size)
{
    static const int sizes[] = {0, 1, 127, 128, 129, 256, 257, 1000};
    dc_where on = enter(_i);
    for (int id = 1; id < BLEND_COUNT; id++)
        for (int s = 0; s < COUNT(sizes); s++)
            check_blend(on, id, sizes[s]);
}
END_TEST

static void *blend_all(void *on)
{
    for (int id = 1; id < BLEND_COUNT; id++)
        check_blend(*(dc_where *)on, id, 300);
    return NULL;
}

START_TEST(new_threads_can_make_the_first_launches)
{
    dc_where on = enter(_i);
    pthread_t threads[4];
    for (int t = 0; t < COUNT(threads); t++)
        ck_assert_int_eq(pthread_create(&threads[t], NULL, blend_all, &on), 0);
    for (int t = 0; t < COUNT(threads); t++)
        pthread_join(threads[t], NULL);
}
END_TEST

START_TEST(run_takes_host_arrays)
{
    float x[] = {1, 2, 3}, y[] = {10, 20, 30};
    assert_ok(blend_run(blend_find("times"),
                        &(blend_args){.dc = enter(_i), .n = 2, .alpha = 2, .x = x, .y = y}));
    ck_assert(y[0] == 20 && y[1] == 80 && y[2] == 30);
    assert_ok(blend_run(blend_find("times"), &(blend_args){.dc = enter(_i)}));
}
END_TEST

START_TEST(arguments_that_do_not_fit_are_named)
{
    float x[1] = {0};
    int tallies[6];
    enter(ON_PORTABLE);
    assert_fails(kernels[1](NULL), DC_BAD_ARGUMENTS, "args is NULL");
    assert_fails(kernels[1](&(blend_args){.n = 3, .x = x}), DC_BAD_ARGUMENTS,
                 "blend: plus+f32+noclamp+threads128: y is NULL; set it to an array of length 3");
    assert_fails(kernels[1](&(blend_args){.n = -1}), DC_BAD_ARGUMENTS,
                 "x would have a negative length");
    assert_fails(kernels[1](&(blend_args){.n = INT64_C(1) << 50, .x = x, .y = x}), DC_BAD_ARGUMENTS,
                 "grid.x would be 8796093022208");
    assert_fails(kernels[1](&(blend_args){.dc.backend = 9}), DC_BAD_ARGUMENTS,
                 "9 is not a back end");

    apart_args tall = {.nx = 0, .ny = 1, .nz = 70000, .tallies = tallies, .total = x};
    assert_fails(apart_kernels[APART_ID_DEPTH1](&tall), DC_BAD_ARGUMENTS, "grid.z would be 70000");
    ck_assert_int_eq(apart_best(APART_ID_DEPTH1, &tall), APART_ID_DEPTH3);
}
END_TEST

static const struct {
    const char *variant;
    double value;
    bool fits;
} scalars[] = {{"i8", -128, true},          {"i8", 127, true},
               {"i8", 128, false},          {"i8", 1.5, false},
               {"i8", NAN, false},          {"u32", -1, false},
               {"u32", 4294967295.0, true}, {"u32", 4294967296.0, false},
               {"single", 1.5, true},       {"wide", 0x1p52, true},
               {"wide", 0x1p60, false}};

START_TEST(an_integer_variant_must_hold_its_scalar)
{
    double out = 0;
    scalar_args args = {.dc = enter(ON_PORTABLE), .value = scalars[_i].value, .out = &out};
    int id = scalar_find(scalars[_i].variant);
    if (scalars[_i].fits) {
        assert_ok(scalar_run(id, &args));
        ck_assert_double_eq(out, scalars[_i].value - 1);
    } else {
        assert_fails(scalar_run(id, &args), DC_BAD_ARGUMENTS, "shiftm1: value = ");
    }
}
END_TEST

START_TEST(memory_can_be_empty_zeroed_or_too_much)
{
    dc_where on = enter(_i);
    int values[] = {1, 2, 3};
    void *empty = dc_alloc(on, 0), *memory = dc_upload(on, values, sizeof values);
    ck_assert(empty && memory && (uintptr_t)memory % 256 == 0);
    assert_ok(dc_zero(on, memory, 2 * sizeof *values));
    assert_ok(dc_download(on, values, memory, sizeof values));
    ck_assert(values[0] == 0 && values[1] == 0 && values[2] == 3);
    assert_fails(dc_download(on, values, NULL, 4), DC_BAD_ARGUMENTS, "got NULL");
    assert_ok(dc_free(on, empty));
    assert_ok(dc_free(on, memory));
    assert_ok(dc_free(on, NULL));
    ck_assert_ptr_null(dc_alloc(on, (size_t)1 << 47));
    assert_has(dc_error(), "140737488355328 bytes");
}
END_TEST

START_TEST(the_memory_left_is_what_can_be_had)
{
    const dc_where on = enter(_i);
    const size_t gigabyte = 1 << 30;
    size_t before = 0, after = 0;
    if (_i != ON_GPU)
        ck_assert_int_eq(setrlimit(RLIMIT_AS, &(struct rlimit){gigabyte, gigabyte}), 0);
    assert_ok(dc_memory_left(on, &before));
    void *memory = dc_alloc(on, before / 2);
    ck_assert_ptr_nonnull(memory);
    assert_ok(dc_memory_left(on, &after));
    assert_near((double)after / (double)before, 0.5, 0.05, "%s", "the share left");
    ck_assert_ptr_null(dc_alloc(on, before));
    assert_ok(dc_free(on, memory));
}
END_TEST

/* A batch job's limit is on a group above the process's own. */
static const char *const control_groups[] = {
    "echo 0::/job/step >proc/self/cgroup && cd sys/fs/cgroup && mkdir -p job/step && "
    "echo max >job/step/memory.max && echo 5000 >job/memory.max && "
    "printf 'anon 1000\\ninactive_anon 7\\n' >job/memory.stat",
    "printf '5:cpu:/\\n4:memory:/job/step\\n' >proc/self/cgroup && cd sys/fs/cgroup && "
    "mkdir -p memory/job/step && echo 9000 >memory/job/step/memory.limit_in_bytes && "
    "echo 5000 >memory/job/memory.limit_in_bytes && "
    "printf 'rss 7\\ntotal_rss 1000\\n' >memory/job/memory.stat",
    "echo 0::/ >proc/self/cgroup && echo 4000 >sys/fs/cgroup/memory.max"};

START_TEST(the_memory_left_heeds_control_groups)
{
    enter_scratch();
    assert_runs("mkdir -p proc/self sys/fs/cgroup && echo 'MemAvailable: 100 kB' >proc/meminfo");
    ck_assert_uint_eq(dc_host_memory_left("."), 102400);
    assert_runs("%s", control_groups[_i]);
    ck_assert_uint_eq(dc_host_memory_left("."), 4000);
}
END_TEST

START_TEST(the_environment_chooses_the_back_end)
{
    setenv("DIECAST_BACKEND", "Emulate", 1);
    ck_assert_int_eq(blend_where().backend, DC_EMULATE);
    ck_assert_str_eq(dc_device_name((dc_where){0}), "CPU (emulating a GPU)");
}
END_TEST

START_TEST(a_wrong_setting_is_an_error)
{
    setenv("DIECAST_BACKEND", "gpu", 1);
    assert_fails(kernels[1](&(blend_args){.dc = blend_where()}), DC_BAD_ARGUMENTS,
                 "DIECAST_BACKEND=gpu");
    assert_has(dc_error(), "cuda, cpu or emulate");
}
END_TEST

START_TEST(the_check_finds_arrays_in_the_wrong_place)
{
    setenv("DIECAST_CHECK", "1", 1);
    dc_where on = enter(_i);
    float host[1] = {0}, *device = dc_upload(on, host, sizeof host);
    assert_fails(kernels[1](&(blend_args){.n = 1, .x = device, .y = host}), DC_BAD_ARGUMENTS,
                 "y is in host memory");
    assert_fails(kernels[1](&(blend_args){.dc.backend = DC_CPU, .n = 1, .x = device, .y = host}),
                 DC_BAD_ARGUMENTS, "x is in GPU memory");
    assert_ok(kernels[1](&(blend_args){.n = 1, .x = device, .y = device}));
}
END_TEST

START_TEST(a_fault_is_reported_and_outlives_the_cleanup)
{
    dc_where on = enter(_i);
    float *y = dc_alloc(on, sizeof *y), *nowhere = y + (INT64_C(1) << 40);
    assert_ok(kernels[1](&(blend_args){.n = 1, .x = nowhere, .y = y}));
    assert_fails(dc_sync(on), DC_DEVICE_FAULT, "illegal memory access");
    dc_free(on, y);
    assert_has(dc_error(), "waiting for the device");
}
END_TEST

START_TEST(a_family_of_a_later_version_is_refused)
{
    extern const dc_family dc_family_of_blend;
    float x = 1, y = 2;
    const blend_args args = {.dc.backend = DC_CPU, .n = 1, .alpha = 1, .x = &x, .y = &y};
    dc_family later = dc_family_of_blend;
    ck_assert_int_eq(later.abi_version++, DC_ABI_VERSION);
    assert_fails(dc_family_launch(&later, 1, &args), DC_NO_CODE,
                 "blend: it was built by a later Diecast than this runtime");
    assert_fails(dc_family_prepare(&later, 1, args.dc), DC_NO_CODE, "rebuild the family");
    ck_assert(y == 2);
}
END_TEST

void add_tests(void)
{
    add_loop(find_takes_any_order_and_defaults, COUNT(found));
    add_test(names_values_and_ids_agree);
    add_loop(slot_zero_keeps_the_message_of_the_lookup, COUNT(not_found));
    add_test(bad_ids_are_refused);
    add_test(a_family_of_a_later_version_is_refused);
    add_on(every_blend_is_right_at_every_size, CPU_AND_GPU);
    add_on(new_threads_can_make_the_first_launches, 1 << ON_PORTABLE);
    add_isolated(new_threads_can_make_the_first_launches);
    add_on(run_takes_host_arrays, CPU_AND_GPU);
    add_test(arguments_that_do_not_fit_are_named);
    add_loop(an_integer_variant_must_hold_its_scalar, COUNT(scalars));
    add_on(memory_can_be_empty_zeroed_or_too_much, CPU_AND_GPU);
    add_on(the_memory_left_is_what_can_be_had, CPU_AND_GPU);
    add_loop(the_memory_left_heeds_control_groups, COUNT(control_groups));
    add_test(the_environment_chooses_the_back_end);
    add_test(a_wrong_setting_is_an_error);
    add_isolated(the_check_finds_arrays_in_the_wrong_place);
    add_isolated(a_fault_is_reported_and_outlives_the_cleanup);
}
