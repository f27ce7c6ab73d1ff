/* Descriptions, from a program that has seen none of these families' headers. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "diecast/description.h"
#include "diecast/generated/innards.h"
#include "support.h"

static const dc_description *open_family(const char *name)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/../lib/lib%s.so", getenv("BIN"), name);
    void *library = dlopen(path, RTLD_NOW);
    ck_assert_msg(library, "%s", dlerror());
    const dc_description *family = dlsym(library, DC_DESCRIPTION_SYMBOL);
    ck_assert(family && family->version == DC_DESCRIPTION_VERSION);
    return family;
}

#define assert_done(request, step) \
    ck_assert_msg((request).family->step(&(request)) == DC_OK, "%s", (request).family->error())

#define assert_denied(request, step, status, part)                    \
    do {                                                              \
        ck_assert_int_eq((request).family->step(&(request)), status); \
        assert_has((request).family->error(), part);                  \
    } while (0)

static dc_operand real(double value)
{
    return (dc_operand){DC_SCALAR, DC_DOUBLE, sizeof value, .scalar.real = value};
}

static dc_operand floats(dc_operand_form form, void *data, int64_t count)
{
    return (dc_operand){form, DC_FLOAT, sizeof(float), .data = data, .count = count};
}

START_TEST(two_families_live_in_one_process)
{
    enter(_i);
    float a[] = {1, 0, 1, 0}, b[] = {-1, 2, 1, 4}, sum = 0;
    dc_operand adding[] = {
        {0}, real(2), floats(DC_HOST_ARRAY, a, 4), real(1), floats(DC_HOST_ARRAY, b, 4)};
    dc_operand summing[] = {{0}, floats(DC_HOST_ARRAY, a, 4), {0}};
    dc_request add = {open_family("axpby"), .operands = adding, .device = -1};
    dc_request total = {open_family("reduce"), "sum", summing, .device = -1};
    assert_done(add, plan);
    assert_done(total, plan);
    ck_assert(adding[0].scalar.integer == 4 && summing[2].length == 1);
    assert_has(total.family->variants[total.id], "sum+f32");

    assert_done(add, launch);
    ck_assert(a[0] == 1 && a[1] == 2 && a[2] == 3 && a[3] == 4);
    assert_denied(total, launch, DC_BAD_ARGUMENTS, "reduce: result has no memory");
    summing[2] = floats(DC_HOST_ARRAY, &sum, 1);
    assert_done(total, launch);
    ck_assert(sum == 10);
}
END_TEST

START_TEST(the_example_lists_and_calls)
{
    enter(_i);
    assert_runs("cd \"$BIN/../lib\" && ../bin/call ./libaxpby.so ./libreduce.so");
    assert_has(output, "axpby, description version 2\n  axis real: f32\n  axis real: f64\n");
    assert_has(output, "f64+cublas: int64_t n double alpha double[] a double beta double[] b\n");
    assert_has(output, "min+i32+threads256+items4: int64_t n int32_t[] values int32_t[] result\n");
    assert_runs("cd \"$BIN/../lib\" && ../bin/call ./libreduce.so sum+i32 values=1,2,3,4 && "
                "../bin/call ./libaxpby.so f64 alpha=2 a=1,2,3 beta=0.5 b=10,20,30");
    ck_assert_str_eq(output, "result = 10\na = 7 14 21\n");
}
END_TEST

START_TEST(a_launch_checks_what_has_changed_since_the_plan)
{
    float values[2] = {0}, sum = 0;
    dc_operand operands[] = {{0}, floats(DC_HOST_ARRAY, values, 2), floats(DC_HOST_ARRAY, &sum, 1)};
    dc_request request = {open_family("reduce"), NULL, operands, enter(ON_PORTABLE), .device = -1};
    assert_denied(request, launch, DC_UNKNOWN_VARIANT, "reduce");
    request.id = 1;
    assert_denied(request, launch, DC_BAD_ARGUMENTS, "n is missing; call plan first");
    assert_done(request, plan);
    operands[1].count = 1;
    assert_denied(request, launch, DC_BAD_ARGUMENTS, "values has 1 elements, and needs 2");
    ck_assert_int_eq(request.family->convert(&request, 1, values), DC_BAD_ARGUMENTS);
    ck_assert_int_eq(request.family->convert(&request, 3, values), DC_BAD_ARGUMENTS);

    const dc_operand nonsense[] = {floats(DC_HOST_ARRAY, NULL, 2),
                                   floats(DC_HOST_ARRAY, values, -1), floats(DC_LIST, values, 2),
                                   floats((dc_operand_form)9, values, 2),
                                   floats(DC_HOST_ARRAY, values, INT64_MAX)};
    for (int i = 0; i < COUNT(nonsense); i++) {
        operands[1] = nonsense[i];
        assert_denied(request, plan, DC_BAD_ARGUMENTS,
                      "values has a dc_operand that makes no sense");
    }
    request.operands = NULL;
    assert_denied(request, plan, DC_BAD_ARGUMENTS, "the request is incomplete");
}
END_TEST

START_TEST(no_failure_of_the_driver_leaves_device_memory_behind)
{
    stand_in *driver = load_stand_in();
    float values[4] = {0}, sum = 0;
    dc_operand operands[] = {{0}, floats(DC_HOST_ARRAY, values, 4), floats(DC_HOST_ARRAY, &sum, 1)};
    dc_request request = {open_family("reduce"), NULL, operands, .device = -1};
    assert_done(request, plan);
    assert_done(request, launch);

    int failures = 0;
    driver->failure = 2;
    for (int call = 1; call < 30; call++) {
        driver->failing_call = driver->calls + call;
        failures += request.family->launch(&request) != DC_OK;
        ck_assert_int_eq(driver->allocations, 0);
    }
    ck_assert_int_gt(failures, 5);
}
END_TEST

/* Its handle is the count of those made, and it notes its calls in the first element of the sum. */
static const char cublas[] =
    "static long handles; static void *stream;\n"
    "int cublasCreate_v2(long *handle) { *handle = ++handles; return 0; }\n"
    "int cublasSetStream_v2(long handle, void *to) { stream = to; return 0; }\n"
    "int cublasSgeam_64(long handle, int a_op, int b_op, long rows, long columns, float *alpha,\n"
    "                   float *a) { *a = 10 * handle + (long)stream; return *alpha < 0; }\n";

START_TEST(a_request_visits_the_device_of_its_arrays)
{
    stand_in *driver = load_stand_in();
    write_file("cublas.c", cublas);
    assert_runs("cc -shared -fPIC -Wl,-soname,libcublas.so.13 -o libcublas.so.13 cublas.c");
    ck_assert(dlopen("./libcublas.so.13", RTLD_NOW));

    float a = 0, b = 0;
    dc_operand operands[] = {
        {0}, real(1), floats(DC_DEVICE_ARRAY, &a, 1), real(1), floats(DC_DEVICE_ARRAY, &b, 1)};
    dc_request request = {open_family("axpby"), "cublas", operands, .where.stream = (void *)2};
    driver->set_device(0);

    /* The handle tells the context: -1 finds the thread back in its own. */
    const int devices[] = {0, 1, -1, 1};
    for (int i = 0; i < COUNT(devices); i++) {
        request.device = devices[i];
        assert_done(request, plan);
        assert_done(request, launch);
        ck_assert(a == (devices[i] == 1 ? 22 : 12));
    }
    ck_assert(driver->allocations == 0 && driver->launches == 0);
    operands[1] = real(-1);
    assert_denied(request, launch, DC_DEVICE_FAULT, "cuBLAS failed while adding (status 1)");
}
END_TEST

static struct received {
    int64_t n;
    float alpha, *a, *b;
} received;

static void receive_axpby(void **parameters)
{
    received = (struct received){*(int64_t *)parameters[0], *(float *)parameters[1],
                                 *(float **)parameters[2], *(float **)parameters[4]};
}

static dc_status plan_and_launch(dc_request *request, bool is_one_step)
{
    if (is_one_step)
        return dc_request_plan_or_launch(request, &(bool){false});
    const dc_status status = dc_request_plan(request);
    return status == DC_OK ? dc_request_launch(request) : status;
}

/* The requests change a little at a time, so many are like a launch that is remembered. The changes
 * from WRONG_TERM on are faults, and last for one request. */
START_TEST(a_request_is_never_taken_for_an_earlier_one)
{
    enum { LENGTH, ALPHA, PLACE_OF_A, PLACE_OF_B, STREAM, WRONG_TERM };
    enum { READ_ONLY = WRONG_TERM + 1, SHORT_B, MISALIGNED_B, INTEGER_B, ON_CPU, CHANGES };
    static _Alignas(256) float memory[3][64];
    stand_in *driver = load_stand_in();
    const dc_description *family = open_family("axpby");
    driver->on_launch = receive_axpby;
    int is[CHANGES] = {0}, launches = 0;
    unsigned seed = 1;
    for (int i = 0; i < 3000; i++) {
        const int change = rand_r(&seed) % CHANGES;
        is[change] ^= 1;
        const int64_t n = 4 + is[LENGTH];
        float *a = memory[is[PLACE_OF_A]], *b = memory[2 - is[PLACE_OF_B]];
        dc_operand operands[] = {
            {0},
            real(is[ALPHA]),
            floats(DC_DEVICE_ARRAY, a, n),
            real(1),
            floats(DC_DEVICE_ARRAY, (char *)b + is[MISALIGNED_B], n - is[SHORT_B])};
        operands[2].is_read_only = is[READ_ONLY];
        operands[4].kind = is[INTEGER_B] ? DC_SIGNED : DC_FLOAT;
        dc_request request = {family, is[WRONG_TERM] ? "f64+kernel" : "f32+kernel", operands,
                              .where = {is[ON_CPU] ? DC_CPU : DC_DEFAULT, memory[is[STREAM]]}};
        const bool is_right = a != b && change < WRONG_TERM;
        is[change] &= change < WRONG_TERM;

        ck_assert_int_eq(plan_and_launch(&request, _i), is_right ? DC_OK : DC_BAD_ARGUMENTS);
        ck_assert_int_eq(driver->launches, launches += is_right);
        ck_assert(!is_right ||
                  (received.n == n && received.alpha == (float)is[ALPHA] && received.a == a &&
                   received.b == b && driver->last_stream == request.where.stream));
    }
    ck_assert_int_gt(launches, 500);
}
END_TEST

static const char aliasing_manifest[] =
    "FAMILY(aliasing, aliasing.cu) TUNE(threads, 64, 128) BLOCK(THREADS) COVER(n)\n"
    "ARG(int, n) ARG(int, step) IN(float, x, n) OUT(float, y, n) STRIDES(x, step)\n"
    "OUT(float, work, (uintptr_t)y % 512 ? n : 1) MAY_OVERLAP(x, y)\n"
    "PRECONDITION(THREADS == 128 || x != y, \"it cannot work in place\")\n";

static int received_step;

static void receive_step(void **parameters) { received_step = *(int *)parameters[1]; }

/* Returns the status. A request that is served from memory leaves the id at 0. */
static dc_status launch_aliasing(const dc_description *family, float *x, int64_t step, float *y,
                                 int *id)
{
    static float work;
    dc_operand operands[] = {{0},
                             {0},
                             floats(DC_DEVICE_ARRAY, x, 8),
                             floats(DC_DEVICE_ARRAY, y, 8),
                             floats(DC_DEVICE_ARRAY, &work, 1)};
    operands[2].scalar.strides = step > 1 ? &step : NULL;
    dc_request request = {family, NULL, operands, .where.stream = &work};
    const dc_status status = plan_and_launch(&request, true);
    *id = request.id;
    return status;
}

START_TEST(a_repeated_request_is_not_planned_but_its_addresses_and_strides_count)
{
    static _Alignas(512) float x[128], y[256];
    stand_in *driver = load_stand_in();
    write_file("aliasing.m4", aliasing_manifest);
    write_file("aliasing.cu", "DC_KERNEL {}\n");
    assert_runs("make -j2 -f \"$ROOT/m4/diecast.mk\" DC_MANIFESTS=aliasing.m4 BACKENDS=cuda "
                "ARCHS=80 build/lib/libaliasing.so");
    const dc_description *family =
        dlsym(dlopen("./build/lib/libaliasing.so", RTLD_NOW), DC_DESCRIPTION_SYMBOL);
    driver->on_launch = receive_step;

    int id = 0;
    assert_ok(launch_aliasing(family, y, 1, y, &id));
    ck_assert_str_eq(family->variants[id], "threads128");
    assert_ok(launch_aliasing(family, x, 1, y, &id));
    ck_assert_str_eq(family->variants[id], "threads64");
    assert_ok(launch_aliasing(family, x, 1, y + 128, &id));
    ck_assert(id == 0 && driver->launches == 3);

    ck_assert_int_eq(launch_aliasing(family, x, 1, y + 64, &id), DC_BAD_ARGUMENTS);
    assert_has(dc_error(), "work has 1 elements, and needs 8");
    for (int i = 0; i < 4; i++) {
        assert_ok(launch_aliasing(family, x, 2 + i % 2, y, &id));
        ck_assert(received_step == 2 + i % 2 && (id == 0) == (i >= 2));
    }
}
END_TEST

void add_tests(void)
{
    add_on(two_families_live_in_one_process, CPU_AND_GPU);
    add_on(the_example_lists_and_calls, CPU_AND_GPU);
    add_test(a_launch_checks_what_has_changed_since_the_plan);
    add_with_nvcc(no_failure_of_the_driver_leaves_device_memory_behind, 1);
    add_with_nvcc(a_request_visits_the_device_of_its_arrays, 1);
    add_with_nvcc(a_request_is_never_taken_for_an_earlier_one, 2);
    add_with_nvcc(a_repeated_request_is_not_planned_but_its_addresses_and_strides_count, 1);
}
