/* Launches in the settings where they have gone wrong for others. driver.c has those that
 * need a failure, or a second device. */
#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "blend.h"
#include "huge.h"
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

/* Calls the driver as the user's own CUDA code would, and expects success. */
#define assert_cuda(name, parameters, ...)                                   \
    do {                                                                     \
        int(*function_) parameters; /* NOLINT(bugprone-macro-parentheses) */ \
        void *address_ = dlsym(dlopen("libcuda.so.1", RTLD_NOW), name);      \
        ck_assert_ptr_nonnull(address_);                                     \
        memcpy(&function_, &address_, sizeof function_);                     \
        ck_assert_int_eq(function_(__VA_ARGS__), 0);                         \
    } while (0)

/* The first use of each variant falls within the capture. */
START_TEST(a_graph_captures_every_pass_on_the_callers_stream)
{
    enum { NON_BLOCKING = 1, GLOBAL_MODE = 0 };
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

    assert_cuda("cuStreamBeginCapture_v2", (void *, int), on.stream, GLOBAL_MODE);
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

void add_tests(void)
{
    add_on(an_array_may_have_over_four_billion_elements, CPU_AND_GPU);
    add_on(a_query_needs_no_arrays_and_gives_the_reason, CPU_AND_GPU);
    add_on(many_new_threads_get_large_shared_memory, CPU_AND_GPU);
    add_isolated(a_fork_works_until_the_gpu_is_used);
    add_isolated(a_graph_captures_every_pass_on_the_callers_stream);
}
