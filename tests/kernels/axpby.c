/* The family axpby, and with it the host functions of a GPU. */
#include "axpby.h"

#include <pthread.h>

#include "support.h"

static bool runs_at(int where, int id)
{
    return where == ON_GPU || axpby_method_of(id) == AXPBY_METHOD_KERNEL;
}

START_TEST(the_table_adds_two_vectors)
{
    const dc_where on = enter(_i);
    for (int id = 1; id < AXPBY_COUNT; id++) {
        if (!runs_at(_i, id) || axpby_real_of(id) != AXPBY_REAL_F32)
            continue;
        float a[] = {1, 2, 3};
        const float b[] = {10, 20, 30};
        void *copy = dc_upload(on, b, sizeof b);
        const axpby_args args = {on, 3, 2, dc_upload(on, a, sizeof a), 3, copy};
        assert_ok(axpby_kernels[id](&args));
        assert_ok(dc_download(on, a, args.a, sizeof a));
        ck_assert(a[0] == 32 && a[1] == 64 && a[2] == 96);
        dc_free(on, args.a);
        dc_free(on, copy);
    }
}
END_TEST

START_TEST(an_array_whose_factor_is_zero_is_not_read)
{
    enter(_i);
    for (int id = 1; id < AXPBY_COUNT; id++) {
        if (!runs_at(_i, id) || axpby_real_of(id) != AXPBY_REAL_F64)
            continue;
        double a = NAN;
        assert_ok(axpby_run(id, &(axpby_args){.n = 1, .a = &a, .beta = 3, .b = &(double){2}}));
        ck_assert(a == 6);
        assert_ok(axpby_run(id, &(axpby_args){.n = 1, .alpha = 2, .a = &a, .b = &(double){NAN}}));
        ck_assert(a == 12);
        a = NAN;
        assert_ok(axpby_run(id, &(axpby_args){.n = 1, .a = &a, .b = &(double){NAN}}));
        ck_assert(a == 0);
        assert_ok(axpby_run(id, &(axpby_args){.n = 0}));
    }
}
END_TEST

START_TEST(on_the_cpu_cublas_gives_way_to_the_kernel)
{
    float a = 1;
    const axpby_args args = {enter(ON_PORTABLE), 1, 2, &a, 3, &(float){10}};
    const int cublas = axpby_find("cublas");
    ck_assert_int_eq(axpby_kernels[cublas](&args), DC_NO_CODE);
    assert_has(dc_error(), "it is a host function for the GPU");
    ck_assert(a == 1);
    ck_assert_int_eq(axpby_best(cublas, &args), axpby_find("kernel"));
}
END_TEST

enum { THREADS = 4, STEPS = 50 };

static void *count_up(void *total)
{
    for (int step = 0; step < STEPS; step++)
        axpby_run(axpby_find("f64+cublas"), &(axpby_args){{0}, 1, 1, total, 1, &(double){1}});
    return NULL;
}

START_TEST(threads_share_the_handle)
{
    pthread_t threads[THREADS];
    double totals[THREADS] = {0};
    enter(_i);
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, count_up, &totals[i]), 0);
    for (int i = 0; i < THREADS; i++)
        ck_assert(pthread_join(threads[i], NULL) == 0 && totals[i] == STEPS);
}
END_TEST

void add_tests(void)
{
    add_on(the_table_adds_two_vectors, CPU_AND_GPU | 1 << ON_EMULATOR);
    add_on(an_array_whose_factor_is_zero_is_not_read, CPU_AND_GPU);
    add_with_nvcc(on_the_cpu_cublas_gives_way_to_the_kernel, 1);
    add_isolated(threads_share_the_handle);
}
