/* The runtime's use of the CUDA driver, against a stand-in. */
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "blend.h"
#include "reduce.h"
#include "staged.h"
#include "support.h"
#include "together.h"

enum {
    OUT_OF_MEMORY = 2,
    NO_DEVICE = 100,
    NO_BINARY = 209,
    NEWER_PTX = 222,
    ILLEGAL_ADDRESS = 700
};

static stand_in *driver;
static float x = 1, y = 10;
static int ints[8 * 1024];
static const blend_args one = {.n = 1, .alpha = 2, .x = &x, .y = &y};

static void fail_each(const char *function, int result)
{
    driver->failing_function = function;
    driver->failure = result;
}

START_TEST(lookups_and_empty_grids_need_no_launch)
{
    size_t bytes = 0;
    driver = load_stand_in();
    ck_assert(blend_built(blend_find(blend_name(blend_id(0, 0, 0, 128)))));
    assert_ok(reduce_scratch_bytes(1, &(reduce_args){.n = 1}, &bytes));
    ck_assert_int_eq(driver->calls, 0);
    assert_ok(kernels[1](&(blend_args){.n = 0}));
    ck_assert(blend_where().backend == DC_CUDA && driver->libraries == 0 && driver->launches == 0);
}
END_TEST

START_TEST(prepare_loads_a_batch_once_and_launches_nothing)
{
    driver = load_stand_in();
    assert_ok(reduce_prepare(1, (dc_where){0}));
    assert_ok(reduce_prepare(2, (dc_where){0}));
    ck_assert(driver->libraries == 1 && driver->functions == 4 && driver->launches == 0);

    _Alignas(16) float scratch[1];
    assert_ok(reduce_kernels[1](&(reduce_args){{.stream = &y}, 1, &x, &y, {scratch, 4}}));
    ck_assert(driver->libraries == 1 && driver->launches == 2 && driver->last_stream == &y);
    ck_assert_str_eq(driver->last_kernel, "reduce__sum_f32_threads512_items16__finish");
    ck_assert_int_eq(driver->allocations, 0);
}
END_TEST

START_TEST(large_shared_memory_is_allowed_once_on_each_device)
{
    const int id = together_find("reverse_dynamic");
    together_args args = {.blocks = 1, .threads = 32, .padding = 20000, .in = ints, .out = ints};
    driver = load_stand_in();
    for (int i = 0; i < 4; i++) {
        driver->set_device(i % 2);
        assert_ok(together_kernels[id](&args));
    }
    ck_assert_int_eq(driver->attributes_set, 2);

    args.padding = 29968;
    assert_fails(together_kernels[id](&args), DC_BAD_ARGUMENTS,
                 "it needs 120000 bytes of dynamic shared memory, and this GPU has 100000");
    driver->set_device(0);
    assert_ok(together_kernels[id](&args));
}
END_TEST

START_TEST(no_pass_starts_unless_all_fit_the_device)
{
    driver = load_stand_in();
    assert_fails(
        staged_run(1, &(staged_args){.n = 1, .last_rows = 1, .last_shared = 300000, .out = ints}),
        DC_BAD_ARGUMENTS, "pass mark: it needs 300000 bytes");
    ck_assert(driver->launches == 0 && driver->allocations == 0);
}
END_TEST

START_TEST(the_best_sibling_is_one_that_fits_the_registers)
{
    const int wide = blend_find("threads256");
    driver = load_stand_in();
    driver->max_threads = 128;
    assert_fails(kernels[wide](&one), DC_BAD_ARGUMENTS,
                 "a block would have 256 threads, and this GPU has registers for 128");
    ck_assert_int_eq(blend_best(wide, &one), blend_find("threads128"));
}
END_TEST

static const struct {
    const char *function;
    int result;
    dc_status status;
    const char *message;
} failures[] = {
    {"cuInit", 803, DC_DEVICE_FAULT, "the NVIDIA driver failed to start: injected (error 803)"},
    {"cuLibraryGetKernel", 0, DC_DEVICE_FAULT, "the NVIDIA driver is older than CUDA 12"},
    {"cuLibraryLoadData", NO_BINARY, DC_NO_CODE, "Stand-in is sm_90, and the code is for ARCHS="},
    {"cuLibraryGetKernel", NO_BINARY, DC_NO_CODE, ",90"},
    {"cuKernelGetAttribute", NO_BINARY, DC_NO_CODE, "; rebuild with ARCHS="},
    {"cuLibraryLoadData", NEWER_PTX, DC_NO_CODE, "update the driver"},
    {"cuMemAlloc", OUT_OF_MEMORY, DC_OUT_OF_MEMORY, "while allocating 4 bytes"},
    {"cuCtxGetCurrent", 3, DC_DEVICE_FAULT, "CUDA does not survive a fork"},
    {"cuLaunchKernel", ILLEGAL_ADDRESS, DC_DEVICE_FAULT, "the process must restart"},
    {"cuDevicePrimaryCtxRetain", 46, DC_DEVICE_FAULT, "another process has the GPU to itself"},
    {"cuLaunchKernel", 709, DC_DEVICE_FAULT, "has been destroyed; make a live context current"},
    {"cuMemAlloc", 900, DC_DEVICE_FAULT, "a stream is being captured, which forbids allocating"},
    {"cuLaunchKernel", 901, DC_DEVICE_FAULT, "an earlier call spoilt the capture"},
    {"cuLaunchKernel", 906, DC_DEVICE_FAULT, "put the stream under capture in dc_where"},
    {"cuLaunchKernel", 999, DC_DEVICE_FAULT, "(error 999); see that number under CUresult"},
};

START_TEST(each_failure_has_its_status_and_remedy)
{
    driver = load_stand_in();
    fail_each(failures[_i].function, failures[_i].result);
    assert_fails(blend_run(1, &one), failures[_i].status, failures[_i].message);
    assert_has(dc_error(), "blend: plus+f32+noclamp+threads128: ");
    ck_assert_msg(y == 10, "it moved to the CPU");
    ck_assert(!strstr(dc_error(), "restart") == (failures[_i].result != ILLEGAL_ADDRESS));
}
END_TEST

START_TEST(a_primary_context_that_was_destroyed_is_started_again)
{
    const dc_where on = {.backend = DC_CUDA};
    driver = load_stand_in();
    assert_ok(kernels[1](&one));
    driver->destroy_context(true);
    assert_ok(kernels[1](&one));
    driver->destroy_context(true);
    assert_ok(blend_prepare(2, on));
    driver->destroy_context(true);
    assert_ok(blend_run(1, &one));
    ck_assert(driver->launches == 3 && driver->references == 4);

    driver->destroy_context(false);
    assert_fails(kernels[1](&one), DC_DEVICE_FAULT, "make a live context current");
    ck_assert(!dc_alloc(on, 1) && driver->references == 4);
}
END_TEST

/* cudaStreamPerThread is 2. The second file is compiled without the flag. */
START_TEST(stream_zero_is_what_it_is_in_the_calling_file)
{
    copy_blend();
    write_file("plain.c", "#include \"blend.h\"\n"
                          "int plain(const blend_args *args) { return kernels[1](args); }\n");
    write_file(
        "app.c",
        "#include <dlfcn.h>\n#include <stdio.h>\n#include \"blend.h\"\n#include \"stand_in.h\"\n"
        "#define SHOW(call) d->last_stream = 0, printf(\"%d:\", call), "
        "printf(\"%d \", (int)(size_t)d->last_stream)\n"
        "int plain(const blend_args *);\nint main(void) { float x = 1, y = 1;\n"
        "stand_in *d = dlsym(dlopen(\"./libcuda.so.1\", RTLD_NOW), \"controls\");\n"
        "blend_args args = {.n = 1, .x = &x, .y = &y};\n"
        "SHOW(kernels[1](&args)); SHOW(blend_kernels[1](&args)); SHOW(blend_run(1, &args));\n"
        "SHOW(dc_sync(args.dc)); SHOW(dc_download(args.dc, &x, &y, 4)); SHOW(plain(&args));\n"
        "args.dc.stream = (void *)8; SHOW(kernels[1](&args)); SHOW(kernels[1](NULL)); }\n");
    assert_prints(BUILD_STAND_IN
                  " && echo 'app: plain.o; $(CC) -Wall -Wextra -Wpedantic $(CPPFLAGS) $(DC_CFLAGS) "
                  "-I$(ROOT)/tests/support -o $@ app.c $< $(DC_LDLIBS)\n"
                  "plain.o: plain.c $(DC_ARCHIVES); $(CC) $(DC_CFLAGS) -c $<' >rules && "
                  "make -sj2 -f \"$ROOT/m4/diecast.mk\" -f rules app DC_MANIFESTS=blend.m4 "
                  "BACKENDS=cuda VARIANTS=plus+f32+noclamp+threads128 "
                  "CPPFLAGS=-DCUDA_API_PER_THREAD_DEFAULT_STREAM && ./app",
                  "0:2 0:2 0:2 0:2 0:2 0:0 0:8 4:0 ");
}
END_TEST

START_TEST(without_a_device_the_default_is_the_cpu)
{
    driver = load_stand_in();
    fail_each("cuInit", NO_DEVICE);
    assert_ok(blend_run(1, &one));
    ck_assert(y == 12);
    assert_fails(blend_prepare(1, (dc_where){.backend = DC_CUDA}), DC_NO_DEVICE,
                 "there is no usable GPU");
}
END_TEST

START_TEST(a_gpu_below_the_minimum_is_named)
{
    driver = load_stand_in();
    driver->architecture = 75;
    fail_each("cuLibraryLoadData", NO_BINARY);
    assert_fails(staged_prepare(staged_find("recent"), (dc_where){0}), DC_NO_CODE,
                 "Stand-in is sm_75, and this variant needs sm_80 or later");
}
END_TEST

/* Gives 0 if the nth call failed cleanly, and 1 if there is no nth call. */
static int fail_one_call(int n)
{
    const staged_args args = {.n = 1, .last_rows = 1, .last_shared = 60000, .out = ints};
    driver->failing_call = n;
    driver->failure = OUT_OF_MEMORY;
    const dc_status status = staged_run(1, &args);
    if (driver->calls < n)
        return status == DC_OK ? 1 : 2;
    const bool is_reported = status == DC_OUT_OF_MEMORY && strstr(dc_error(), "injected");
    return is_reported && driver->allocations == 0 && staged_run(1, &args) == DC_OK ? 0 : 2;
}

START_TEST(a_failure_at_any_call_is_reported_leaks_nothing_and_can_be_retried)
{
    int n = 1, status = 0; /* the first is cuInit, which is not tried twice */
    driver = load_stand_in();
    while (status == 0) {
        n++;
        const pid_t child = fork();
        if (child == 0)
            _exit(fail_one_call(n));
        ck_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    }
    ck_assert_msg(WEXITSTATUS(status) == 1 && n > 15, "at call %d", n);
}
END_TEST

static const char racing_program[] =
    "#include <pthread.h>\n"
    "#include \"together.h\"\n"
    "static int ints[256];\n"
    "static void *launch(void *failed) {\n"
    "    for (int id = 1; id < TOGETHER_COUNT; id++)\n"
    "        *(int *)failed |= together_find(together_name(id)) != id ||\n"
    "            together_kernels[id](&(together_args){{0}, 1, 32, 20000, ints, ints});\n"
    "    return NULL;\n"
    "}\n"
    "int main(void) {\n"
    "    pthread_t threads[8];\n"
    "    int failed[8] = {0}, any = 0;\n"
    "    for (int t = 0; t < 8; t++) pthread_create(&threads[t], NULL, launch, &failed[t]);\n"
    "    for (int t = 0; t < 8; t++) pthread_join(threads[t], NULL), any |= failed[t];\n"
    "    return any;\n"
    "}\n";

/* setarch turns off address randomization, which ThreadSanitizer cannot always live with. */
START_TEST(thread_sanitizer_finds_no_race_in_first_launches)
{
    enter_scratch();
    write_file("app.c", racing_program);
    write_project("$(ROOT)/tests/kernels/families/together.m4");
    assert_runs(BUILD_STAND_IN " -fsanitize=thread && "
                               "make -j2 BACKENDS=cuda ARCHS=80 CFLAGS='-g -fsanitize=thread'");
    assert_runs("plain=; setarch -R true 2>/dev/null && plain='setarch -R'; "
                "for i in 1 2 3 4 5; do LD_LIBRARY_PATH=. $plain ./app || exit; done");
    ck_assert_str_eq(output, "");
}
END_TEST

void add_tests(void)
{
    add_with_nvcc(lookups_and_empty_grids_need_no_launch, 1);
    add_with_nvcc(prepare_loads_a_batch_once_and_launches_nothing, 1);
    add_with_nvcc(large_shared_memory_is_allowed_once_on_each_device, 1);
    add_with_nvcc(no_pass_starts_unless_all_fit_the_device, 1);
    add_with_nvcc(the_best_sibling_is_one_that_fits_the_registers, 1);
    add_with_nvcc(each_failure_has_its_status_and_remedy, COUNT(failures));
    add_with_nvcc(a_primary_context_that_was_destroyed_is_started_again, 1);
    add_with_nvcc(stream_zero_is_what_it_is_in_the_calling_file, 1);
    add_with_nvcc(without_a_device_the_default_is_the_cpu, 1);
    add_with_nvcc(a_gpu_below_the_minimum_is_named, 1);
    add_with_nvcc(a_failure_at_any_call_is_reported_leaks_nothing_and_can_be_retried, 1);
    add_with_nvcc(thread_sanitizer_finds_no_race_in_first_launches, 1);
}
