/* What a kernel may use. The same expectations hold on the CPU and on a GPU. */
#include "apart.h"
#include "support.h"
#include "together.h"

enum { BLOCKS = 3, MOST_THREADS = 1024, RESULTS = 8, UNTOUCHED = -7 };

static int in[BLOCKS * MOST_THREADS], out[BLOCKS * MOST_THREADS][RESULTS];

static dc_status run_job(int where, const char *job, int threads, int padding)
{
    for (int i = 0; i < BLOCKS * MOST_THREADS; i++) {
        in[i] = i * 7919 % 1009;
        out[i][0] = UNTOUCHED;
    }
    together_args args = {enter(where), BLOCKS, threads, padding, in, out[0]};
    return together_run(together_find(job), &args);
}

static void assert_reversed(int threads, int live)
{
    for (int i = 0; i < BLOCKS * threads; i++) {
        int t = i % threads;
        assert_near(out[i][0], t < live ? in[i - t + live - 1 - t] : UNTOUCHED, 0, "thread %d", i);
    }
}

START_TEST(shared_memory_is_seen_after_a_barrier)
{
    static const int sizes[] = {1, 31, 33, 1024};
    for (int s = 0; s < COUNT(sizes); s++) {
        assert_ok(run_job(_i, "reverse", sizes[s], 0));
        assert_reversed(sizes[s], sizes[s]);
    }
}
END_TEST

START_TEST(dynamic_shared_memory_can_pass_48_kb)
{
    assert_ok(run_job(_i, "reverse_dynamic", 100, 0));
    assert_reversed(100, 100);
    assert_ok(run_job(_i, "reverse_dynamic", 100, 15000));
    assert_reversed(100, 100);
}
END_TEST

START_TEST(too_much_shared_memory_is_explained)
{
    assert_fails(run_job(_i, "reverse_dynamic", 100, 999900), DC_BAD_ARGUMENTS,
                 "it needs 4000000 bytes");
}
END_TEST

START_TEST(threads_that_returned_count_as_arrived)
{
    assert_ok(run_job(_i, "leave_early", 128, 0));
    assert_reversed(128, 40);
}
END_TEST

START_TEST(shuffles_and_atomics_sum_a_block)
{
    enum { THREADS = 160 };
    int sums[BLOCKS] = {0};
    assert_ok(run_job(_i, "block_sum", THREADS, 0));
    for (int i = 0; i < BLOCKS * THREADS; i++)
        sums[i / THREADS] += in[i];
    for (int i = 0; i < BLOCKS * THREADS; i++)
        ck_assert_int_eq(out[i][0], sums[i / THREADS]);
}
END_TEST

START_TEST(each_shuffle_reads_its_lane)
{
    assert_ok(run_job(_i, "shuffles", 64, 0));
    for (int i = 0; i < BLOCKS * 64; i++) {
        int lane = i % 32;
        int sources[] = {5,
                         lane / 8 * 8 + 3,
                         lane % 16 < 3 ? lane : lane - 3,
                         lane > 28 ? lane : lane + 3,
                         lane ^ 6,
                         lane < 16 ? 2 : 30};
        for (int k = 0; k < COUNT(sources); k++)
            assert_near(out[i][k], in[i - lane + sources[k]], 0, "thread %d, shuffle %d", i, k);
    }
}
END_TEST

START_TEST(votes_are_counted)
{
    assert_ok(run_job(_i, "votes", 64, 0));
    for (int i = 0; i < BLOCKS * 64; i++) {
        unsigned odd_lanes = 0;
        int odd_threads = 0, has_33 = i % 64 >= 32;
        for (int lane = 0; lane < 32; lane++)
            odd_lanes |= (unsigned)(in[i / 32 * 32 + lane] % 2) << lane;
        for (int t = 0; t < 64; t++)
            odd_threads += in[i / 64 * 64 + t] % 2;
        int want[] = {(int)odd_lanes, has_33, !has_33, odd_threads, 1, 0};
        for (int k = 0; k < COUNT(want); k++)
            assert_near(out[i][k], want[k], 0, "thread %d, vote %d", i, k);
    }
}
END_TEST

START_TEST(intrinsics_and_casts_mean_what_they_do_in_cuda)
{
    assert_ok(run_job(_i, "intrinsics", 64, 0));
    for (int i = 0; i < BLOCKS * 64; i++) {
        int value = in[i], reversed = 0, length = value ? 1 + ilogb(value) : 0;
        for (int bit = 0; bit < 10; bit++)
            reversed = 2 * reversed + (value >> bit & 1);
        int want[] = {value + 2,
                      reversed,
                      64 - length + 100 * (32 - length),
                      value / 4,
                      value + value % 2,
                      1,
                      10,
                      value + (3 + 2 - 1 - 128) + 1000 * (3 + 2 + 255 + 128)};
        for (int k = 0; k < COUNT(want); k++)
            assert_near(out[i][k], want[k], 0, "value %d, result %d", value, k);
    }
}
END_TEST

START_TEST(a_deadlock_is_an_error_and_leaves_the_emulator_usable)
{
    assert_fails(run_job(ON_PORTABLE, "deadlock", 64, 0), DC_DEVICE_FAULT,
                 "together: deadlock: deadlock in block (0, 0, 0): thread 1 waits");
    assert_ok(run_job(ON_PORTABLE, "reverse", 64, 0));
    assert_reversed(64, 64);
}
END_TEST

START_TEST(a_block_has_limits)
{
    assert_fails(run_job(ON_PORTABLE, "reverse", 1025, 0), DC_BAD_ARGUMENTS,
                 "block.x would be 1025");
    assert_fails(run_job(ON_PORTABLE, "reverse", 0, 0), DC_BAD_ARGUMENTS, "block.x would be 0");
}
END_TEST

START_TEST(a_3d_grid_visits_each_point_once)
{
    enum { NX = 37, NY = 21, NZ = 10, POINTS = NX * NY * NZ };
    static float waves[POINTS][2];
    for (int id = 1; id < APART_COUNT; id++) {
        int tallies[6] = {0};
        float total = 1;
        memset(waves, 0, sizeof waves);
        assert_ok(apart_run(id, &(apart_args){enter(_i), NX, NY, NZ, waves[0], tallies, &total}));

        int want[] = {POINTS,        NX - 1, 1 - NZ,
                      (1 << NZ) - 1, 1,      5 * 11 * (id == APART_ID_DEPTH1 ? 10 : 4)};
        for (int k = 0; k < COUNT(want); k++)
            assert_near(tallies[k], want[k], 0, "%s, tally %d", apart_name(id), k);
        ck_assert_double_eq(total, 1 + POINTS / 2.0);
        for (int p = 0; p < POINTS; p++) {
            assert_near(waves[p][0], sin(M_PI * (p - 700) / 64), 2e-7, "sine %d", p);
            assert_near(waves[p][1], cos(M_PI * (p - 700) / 64), 2e-7, "cosine %d", p);
        }
    }
}
END_TEST

void add_tests(void)
{
    add_on(shared_memory_is_seen_after_a_barrier, CPU_AND_GPU);
    add_on(dynamic_shared_memory_can_pass_48_kb, CPU_AND_GPU);
    add_on(too_much_shared_memory_is_explained, GPU_ONLY);
    add_on(threads_that_returned_count_as_arrived, CPU_AND_GPU);
    add_on(shuffles_and_atomics_sum_a_block, CPU_AND_GPU);
    add_on(each_shuffle_reads_its_lane, CPU_AND_GPU);
    add_on(votes_are_counted, CPU_AND_GPU);
    add_on(intrinsics_and_casts_mean_what_they_do_in_cuda, CPU_AND_GPU);
    add_test(a_deadlock_is_an_error_and_leaves_the_emulator_usable);
    add_test(a_block_has_limits);
    add_on(a_3d_grid_visits_each_point_once, CPU_AND_GPU);
}
