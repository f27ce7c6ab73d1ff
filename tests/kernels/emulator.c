/* Warp functions that combine lanes, and blocks and launches that run at once. */
#include <limits.h>
#include <pthread.h>

#include "adding.h"
#include "formats.h"
#include "meeting.h"
#include "support.h"
#include "warps.h"

enum { THREADS = 96, RESULTS = 8 };

/* The results of a job for the thread t, whose mask has the threads from first up to end. */
static void expect(int job, const int *in, int t, int first, int end, unsigned want[RESULTS])
{
    int least = INT_MAX, most = INT_MIN;
    if (job == WARPS_JOB_VOTES) {
        for (int u = first; u < end; u++)
            want[0] |= (unsigned)(in[u] & 1) << u % 32;
        for (int u = 0; u < THREADS; u++)
            want[3] += in[u] & 1;
        want[4] = in[t ^ 1] & 7;
        want[5] = 1;
    } else if (job == WARPS_JOB_MATCHES) {
        for (int u = first; u < end; u++) {
            want[0] |= (unsigned)(in[u] % 3 == in[t] % 3) << u % 32;
            want[1] |= (unsigned)(in[u] % 2 == in[t] % 2) << u % 32;
            want[2] |= (unsigned)(!(in[u] % 2) == !(in[t] % 2)) << u % 32;
            want[3] |= (unsigned)(end - first <= 16) << u % 32;
        }
        want[4] = end - first <= 16;
    } else {
        want[3] = want[5] = UINT_MAX;
        for (int u = first; u < end; u++) {
            const unsigned bits = (unsigned)in[u];
            want[0] += bits;
            want[1] = (unsigned)(least = in[u] < least ? in[u] : least);
            want[2] = (unsigned)(most = in[u] > most ? in[u] : most);
            want[3] = bits < want[3] ? bits : want[3];
            want[4] = bits > want[4] ? bits : want[4];
            want[5] &= bits | 0xf0f0f0f0;
            want[6] |= bits & 0x0f0f0f0f;
            want[7] ^= bits;
        }
    }
}

START_TEST(votes_matches_and_reductions_cover_their_masks)
{
    int in[THREADS] = {INT_MIN, INT_MAX, -1, 0, INT_MAX, INT_MAX, INT_MIN, INT_MIN};
    for (unsigned t = 8, state = 1; t < THREADS; t++)
        in[t] = (int)((state = state * 1664525 + 1013904223) ^ t * t / 3);
    for (int id = 1; id < WARPS_COUNT; id++) {
        for (int group = 2; group <= 32; group *= 2) {
            int out[THREADS][RESULTS] = {{0}};
            const dc_status status =
                warps_run(id, &(warps_args){enter(_i), THREADS, group, in, out[0]});
            if (status == DC_NO_CODE && id == WARPS_ID_REDUCTIONS)
                continue; /* this GPU, or ARCHS, is older than sm_80 */
            assert_ok(status);
            for (int t = 0; t < THREADS; t++) {
                unsigned want[RESULTS] = {0};
                expect(warps_job_of(id), in, t, t - t % group, t - t % group + group, want);
                for (int k = 0; k < RESULTS; k++)
                    assert_near((unsigned)out[t][k], want[k], 0,
                                "%s, group %d, thread %d, result %d", warps_name(id), group, t, k);
            }
        }
    }
}
END_TEST

/* With as many sums as terms, each is one addition. With two, all the threads contend for them. */
START_TEST(sixteen_bit_reals_are_shuffled_and_added_atomically)
{
    enum { LENGTH = 4096, MANY = 128 };
    static _Alignas(4) uint16_t terms[LENGTH], start[LENGTH], sums[LENGTH], before[LENGTH];
    MPFR_DECL_INIT(a, 400);
    MPFR_DECL_INIT(b, 400);
    unsigned short seed[3] = {1};
    for (int id = 1; id < ADDING_COUNT; id++) {
        const format type = format_of("one", id <= ADDING_ID_HALVES ? "half" : "bfloat16");
        const int lanes = id % 2 ? 1 : 2, n = LENGTH / lanes;
        for (int i = 0; i < LENGTH; i++) {
            const bool is_edge = i < EDGES * EDGES;
            terms[i] = (uint16_t)(is_edge ? edge_value(type, i % EDGES) : random_value(type, seed));
            sums[i] = start[i] =
                (uint16_t)(is_edge ? edge_value(type, i / EDGES) : random_value(type, seed));
        }
        assert_ok(adding_run(id, &(adding_args){enter(_i), n, n, terms, sums, before}));
        for (int i = 0; i < LENGTH; i++) {
            decode(a, type, terms[i]);
            decode(b, type, start[i]);
            mpfr_add(a, a, b, MPFR_RNDN);
            const uint64_t want = encode(a, type, MPFR_RNDN);
            if (before[i] != start[i] ||
                (is_nan(type, want) ? !is_nan(type, sums[i]) : sums[i] != want))
                ck_abort_msg("%s: %04x + %04x gave %04x after %04x", adding_name(id), start[i],
                             terms[i], sums[i], before[i]);
        }

        for (int i = 0; i < LENGTH; i++) {
            mpfr_set_ui(a, 1, MPFR_RNDN);
            terms[i] = (uint16_t)encode(a, type, MPFR_RNDN);
            sums[i] = 0;
        }
        assert_ok(adding_run(id, &(adding_args){enter(_i), 2 * MANY, 2, terms, sums, before}));
        for (int i = 0; i < 2 * lanes; i++) {
            decode(a, type, sums[i]);
            assert_near(mpfr_get_d(a, MPFR_RNDN), MANY, 0, "%s, sum %d", adding_name(id), i);
        }
    }
}
END_TEST

enum { BLOCKS = 40 };
static int count;

/* If the blocks shared their memory, they would all find the last one's mark. */
static void meet(int id, int goal, int mark)
{
    _Alignas(16) int marks[BLOCKS];
    assert_ok(meeting_run(id, &(meeting_args){{0}, BLOCKS, goal, mark, &count, marks}));
    for (int block = 0; block < BLOCKS; block++)
        ck_assert_int_eq(marks[block], mark + block);
}

START_TEST(blocks_can_wait_for_blocks_that_have_not_started)
{
    enter(_i);
    meet(MEETING_ID_WORDS12000, BLOCKS, 100);
}
END_TEST

static void *meet_another_launch(void *unused DC_UNUSED)
{
    meet(MEETING_ID_WORDS6000, 2 * BLOCKS, 500);
    return NULL;
}

START_TEST(two_launches_run_at_once)
{
    pthread_t thread;
    enter(ON_EMULATOR);
    ck_assert_int_eq(pthread_create(&thread, NULL, meet_another_launch, NULL), 0);
    meet(MEETING_ID_WORDS6000, 2 * BLOCKS, 100);
    pthread_join(thread, NULL);
}
END_TEST

/* The variants have 72 KB of __shared__ between them. */
START_TEST(a_thread_carries_the_shared_memory_of_only_one_variant)
{
    assert_runs("readelf -lW \"$BIN/check-emulator\" | awk '$1 == \"TLS\" { print $6 }'");
    ck_assert_int_gt(strtol(output, NULL, 16), 48000);
    ck_assert_int_lt(strtol(output, NULL, 16), 60000);
}
END_TEST

START_TEST(aligned_refuses_a_slice_and_best_passes_over_it)
{
    const dc_where where = enter(_i);
    int *marks = dc_alloc(where, 16), *counter = dc_upload(where, &count, sizeof count);
    meeting_args args = {where, 1, 0, 7, counter, marks + 1};
    assert_fails(
        meeting_kernels[MEETING_ID_WORDS64](&args), DC_BAD_ARGUMENTS,
        "meeting: words64: marks must be aligned to 16 bytes, and starts 4 past such an address");
    ck_assert_int_eq(meeting_best(MEETING_ID_WORDS64, &args), MEETING_ID_WORDS6000);
    assert_ok(meeting_kernels[MEETING_ID_WORDS6000](&args));
    args.blocks = 0;
    assert_ok(meeting_kernels[MEETING_ID_WORDS64](&args));
    args = (meeting_args){where, 1, 0, 8, counter, marks};
    ck_assert_int_eq(meeting_best(MEETING_ID_WORDS64, &args), MEETING_ID_WORDS64);
    assert_ok(meeting_kernels[MEETING_ID_WORDS64](&args));
    int results[2] = {0};
    assert_ok(dc_download(where, results, marks, sizeof results));
    ck_assert(results[0] == 8 && results[1] == 7);
    dc_free(where, marks);
    dc_free(where, counter);
}
END_TEST

void add_tests(void)
{
    add_on(votes_matches_and_reductions_cover_their_masks, CPU_AND_GPU);
    add_on(sixteen_bit_reals_are_shuffled_and_added_atomically, CPU_AND_GPU);
    add_on(blocks_can_wait_for_blocks_that_have_not_started, CPU_AND_GPU);
    add_test(two_launches_run_at_once);
    add_test(a_thread_carries_the_shared_memory_of_only_one_variant);
    add_on(aligned_refuses_a_slice_and_best_passes_over_it, CPU_AND_GPU);
}
