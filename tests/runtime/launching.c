/* Launches in the settings where they have gone wrong for others. driver.c has those that
 * need a failure, or a second device. */
#include <pthread.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "axpby.h"
#include "blend.h"
#include "diecast/generated/launch.h"
#include "huge.h"
#include "idle.h"
#include "reduce.h"
#include "support.h"
#include "together.h"

START_TEST(an_array_may_have_over_four_billion_elements)
{
    const int rows = 65537, columns = 65539;
    const size_t n = (size_t)rows * columns;
    huge_args args = {enter(_i), rows, columns, NULL};
    assert_fails(huge_kernels[1](&args), DC_BAD_ARGUMENTS, "an array of length 4295229443");

    uint8_t last[3] = {0};
    args.bytes = _i == ON_GPU ? dc_alloc(args.dc, n)
                              : mmap(NULL, n, PROT_READ | PROT_WRITE,
                                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    ck_assert(args.bytes && args.bytes != MAP_FAILED);
    assert_ok(huge_kernels[1](&args));
    assert_ok(dc_download(args.dc, last, args.bytes + n - 3, sizeof last));
    ck_assert(last[0] == 3 && last[1] == 2 && last[2] == 1);
    if (_i == ON_GPU)
        dc_free(args.dc, args.bytes);
}
END_TEST

START_TEST(a_query_needs_no_arrays_and_gives_the_reason)
{
    const int id = together_find("reverse_dynamic");
    together_args args = {enter(_i), .blocks = 1, .threads = 32, .padding = 15000};
    assert_ok(together_prepare(id, args.dc));
    ck_assert_msg(together_can_run(id, &args), "%s", dc_error());
    args.threads = 2000;
    ck_assert(!together_can_run(id, &args));
    assert_has(dc_error(), "block.x would be 2000");
    assert_fails(together_prepare(TOGETHER_COUNT, args.dc), DC_UNKNOWN_VARIANT, "is not the id");
    if (_i == ON_GPU) {
        args = (together_args){args.dc, .blocks = 1, .threads = 32, .padding = 99968};
        ck_assert(!together_can_run(id, &args));
        assert_has(dc_error(), "it needs 400000 bytes of dynamic shared memory");
    }
}
END_TEST

static void *reverse_with_large_shared(void *unused DC_UNUSED)
{
    int in[32] = {[31] = 5}, out[8 * 32] = {0};
    const together_args args = {.blocks = 1, .threads = 32, .padding = 15000, .in = in, .out = out};
    assert_ok(together_run(together_find("reverse_dynamic"), &args));
    ck_assert_int_eq(out[0], 5);
    return NULL;
}

START_TEST(many_new_threads_get_large_shared_memory)
{
    pthread_t threads[8];
    enter(_i);
    for (int t = 0; t < COUNT(threads); t++)
        ck_assert_int_eq(pthread_create(&threads[t], NULL, reverse_with_large_shared, NULL), 0);
    for (int t = 0; t < COUNT(threads); t++)
        pthread_join(threads[t], NULL);
}
END_TEST

static bool child_can_blend(void)
{
    int status = 0;
    const pid_t child = fork();
    if (child == 0) {
        float x = 1, y = 10;
        const dc_status result = blend_run(1, &(blend_args){.n = 1, .alpha = 2, .x = &x, .y = &y});
        _exit(result == DC_OK && y == 12 ? 0 : strstr(dc_error(), "fork before") ? 1 : 2);
    }
    ck_assert(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) < 2);
    return WEXITSTATUS(status) == 0;
}

START_TEST(a_fork_works_until_the_gpu_is_used)
{
    size_t bytes = 0;
    const dc_where on = enter(_i);
    ck_assert(blend_built(blend_find(blend_name(3))));
    assert_ok(reduce_scratch_bytes(1, &(reduce_args){.n = 1}, &bytes));
    ck_assert(child_can_blend());
    assert_ok(blend_prepare(1, on));
    ck_assert(!child_can_blend());
}
END_TEST

enum { BLOCKING = 0, NON_BLOCKING = 1, GLOBAL_CAPTURE = 0 };

/* The first use of each variant falls within the capture. */
START_TEST(a_graph_captures_every_pass_on_the_callers_stream)
{
    const int values[32] = {4, 5, 6, [31] = 1};
    int sum = -1, reversed[8 * 32] = {0};
    void *graph = NULL, *instance = NULL;
    size_t nodes = 0;
    dc_where on = enter(_i);
    assert_ok(dc_sync(on));
    assert_cuda("cuStreamCreate", (void **, unsigned), &on.stream, NON_BLOCKING);
    const int *in = dc_upload(on, values, sizeof values);
    const reduce_args total = {on, 32, in, dc_upload(on, &sum, sizeof sum), {dc_alloc(on, 4), 4}};
    const together_args reverse = {on, 1, 32, 15000, in, dc_alloc(on, sizeof reversed)};

    assert_cuda("cuStreamBeginCapture_v2", (void *, int), on.stream, GLOBAL_CAPTURE);
    assert_ok(reduce_kernels[reduce_find("sum+i32")](&total));
    assert_ok(together_kernels[together_find("reverse_dynamic")](&reverse));
    assert_cuda("cuStreamEndCapture", (void *, void **), on.stream, &graph);
    assert_cuda("cuGraphGetNodes", (void *, void **, size_t *), graph, NULL, &nodes);
    ck_assert_uint_eq(nodes, 3);
    assert_ok(dc_download(on, &sum, total.result, sizeof sum));
    ck_assert_int_eq(sum, -1);

    assert_cuda("cuGraphInstantiateWithFlags", (void **, void *, uint64_t), &instance, graph, 0);
    assert_cuda("cuGraphLaunch", (void *, void *), instance, on.stream);
    assert_ok(dc_download(on, &sum, total.result, sizeof sum));
    assert_ok(dc_download(on, reversed, reverse.out, sizeof reversed));
    ck_assert(sum == 16 && reversed[0] == 1);
}
END_TEST

START_TEST(a_first_call_of_cublas_may_be_captured)
{
    float a = 1;
    void *graph = NULL, *instance = NULL;
    dc_where on = enter(_i);
    assert_ok(dc_sync(on));
    assert_cuda("cuStreamCreate", (void **, unsigned), &on.stream, BLOCKING);
    const axpby_args args = {on, 1, 2, dc_upload(on, &a, 4), 3, dc_upload(on, &(float){10}, 4)};

    assert_cuda("cuStreamBeginCapture_v2", (void *, int), on.stream, GLOBAL_CAPTURE);
    assert_ok(axpby_kernels[axpby_find("cublas")](&args));
    assert_cuda("cuStreamEndCapture", (void *, void **), on.stream, &graph);
    assert_cuda("cuGraphInstantiateWithFlags", (void **, void *, uint64_t), &instance, graph, 0);
    for (int i = 0; i < 2; i++)
        assert_cuda("cuGraphLaunch", (void *, void *), instance, on.stream);
    assert_ok(dc_download(on, &a, args.a, sizeof a));
    ck_assert(a == 94);

    /* The thread has its own capture mode back, in which an allocation is an error. */
    assert_cuda("cuStreamBeginCapture_v2", (void *, int), on.stream, GLOBAL_CAPTURE);
    ck_assert_ptr_null(dc_alloc(on, 4));
    assert_has(dc_error(), "(error 900); a stream is being captured");
    assert_fails(axpby_kernels[axpby_find("kernel")](&args), DC_DEVICE_FAULT,
                 "(error 901); an earlier call spoilt the capture");
}
END_TEST

START_TEST(stream_zero_during_a_capture_is_explained)
{
    void *stream = NULL;
    const dc_where on = enter(_i);
    const blend_args args = {.dc = on, .n = 1, .x = dc_alloc(on, 4), .y = dc_alloc(on, 4)};
    assert_cuda("cuStreamCreate", (void **, unsigned), &stream, BLOCKING);
    assert_cuda("cuStreamBeginCapture_v2", (void *, int), stream, GLOBAL_CAPTURE);
    assert_fails(blend_kernels[1](&args), DC_DEVICE_FAULT,
                 "(error 906); the legacy default stream cannot be used");
}
END_TEST

static void assert_both_methods_add(void)
{
    for (int id = 1; id <= 2; id++) {
        float a = 1;
        assert_ok(axpby_run(id, &(axpby_args){{0}, 1, 2, &a, 3, &(float){10}}));
        ck_assert(a == 32);
    }
}

/* The program has the context first, as with cudart, so the runtime holds no reference to it. */
START_TEST(the_primary_context_is_taken_again_after_its_last_release)
{
    void *context = NULL;
    enter(_i);
    assert_cuda("cuInit", (unsigned), 0);
    assert_cuda("cuDevicePrimaryCtxRetain", (void **, int), &context, 0);
    assert_cuda("cuCtxSetCurrent", (void *), context);
    assert_both_methods_add();
    assert_cuda("cuDevicePrimaryCtxRelease_v2", (int), 0);
    assert_both_methods_add();
    reverse_with_large_shared(NULL);

    /* Here the launch itself is the first to notice. */
    assert_ok(idle_kernels[1](&(idle_args){0}));
    assert_cuda("cuDevicePrimaryCtxReset_v2", (int), 0);
    assert_ok(idle_kernels[1](&(idle_args){0}));
    reverse_with_large_shared(NULL);

    assert_cuda("cuCtxCreate_v2", (void **, unsigned, int), &context, 0, 0);
    assert_cuda("cuCtxPushCurrent_v2", (void *), context);
    assert_cuda("cuCtxDestroy_v2", (void *), context);
    assert_fails(dc_sync((dc_where){0}), DC_DEVICE_FAULT,
                 "(error 709); the context of this thread");
}
END_TEST

START_TEST(a_caller_with_per_thread_streams_can_capture_its_stream_zero)
{
    enter(_i);
    copy_blend();
    assert_prints("echo 'caller: $(DC_ARCHIVES); $(NVCC) --default-stream per-thread "
                  "$(DC_CFLAGS_FOR_NVCC) -o $@ $(ROOT)/tests/runtime/per_thread.cu "
                  "$(DC_LDLIBS_FOR_NVCC)' >>GNUmakefile && "
                  "make -sj2 caller VARIANTS=plus+f32+noclamp+threads128 && ./caller",
                  "10 12\n");
}
END_TEST

static _Atomic bool is_emulating, may_finish;

static void wait_for_the_fork(const dc_thread *thread DC_UNUSED)
{
    is_emulating = true;
    while (!may_finish)
        sched_yield();
}

static void *emulate_until_told(void *unused DC_UNUSED)
{
    assert_ok(dc_emulate(&(dc_geometry){{1, 1, 1}, {1, 1, 1}, 0}, NULL, wait_for_the_fork));
    return NULL;
}

START_TEST(a_child_can_emulate_though_another_thread_was_emulating_at_the_fork)
{
    pthread_t thread;
    int status = -1;
    enter(ON_EMULATOR);
    ck_assert_int_eq(pthread_create(&thread, NULL, emulate_until_told, NULL), 0);
    while (!is_emulating)
        sched_yield();
    const pid_t child = fork();
    if (child == 0) {
        reverse_with_large_shared(NULL);
        _exit(0);
    }
    may_finish = true;
    ck_assert(waitpid(child, &status, 0) == child && status == 0);
    pthread_join(thread, NULL);
}
END_TEST

void add_tests(void)
{
    add_on(an_array_may_have_over_four_billion_elements, CPU_AND_GPU);
    add_on(a_query_needs_no_arrays_and_gives_the_reason, CPU_AND_GPU);
    add_on(many_new_threads_get_large_shared_memory, CPU_AND_GPU);
    add_isolated(a_fork_works_until_the_gpu_is_used);
    add_isolated(a_graph_captures_every_pass_on_the_callers_stream);
    add_isolated(a_first_call_of_cublas_may_be_captured);
    add_isolated(stream_zero_during_a_capture_is_explained);
    add_isolated(the_primary_context_is_taken_again_after_its_last_release);
    add_on(a_caller_with_per_thread_streams_can_capture_its_stream_zero, GPU_ONLY);
    add_test(a_child_can_emulate_though_another_thread_was_emulating_at_the_fork);
}
