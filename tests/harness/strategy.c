/* The search that chooses candidates, on made-up spaces. */
#include "harness/tuner/search.h"
#include "support.h"

enum { AXES = 8 };
static const int sizes[AXES] = {10, 10, 10, 10, 10, 10, 10, 10};

static bool allow_all(const void *context DC_UNUSED, const int *point DC_UNUSED) { return true; }

/* 45 points of the 10^8 have a sum of at most 2. */
static bool has_small_sum(const void *context DC_UNUSED, const int *point)
{
    int sum = 0;
    for (int a = 0; a < AXES; a++)
        sum += point[a] == OPEN_INDEX ? 0 : point[a];
    return sum <= 2;
}

/* A bowl whose lowest time is 1, on the first four axes. A third of the points fail. */
static double time_of(const int *point, int centre)
{
    double time = 1;
    for (int a = 0; a < 4; a++)
        time *= 1 + 0.1 * abs(point[a] - centre - a);
    return (point[0] + point[7]) % 3 == 0 ? INFINITY : time;
}

/* Returns the best time. in_flight points await their times at once. */
static double run(search *self, int centre, int in_flight)
{
    int points[4][AXES];
    double best = INFINITY;
    for (int count = in_flight; count > 0;) {
        for (count = 0; count < in_flight && propose_point(self, points[count]);)
            count++;
        for (int i = 0; i < count; i++) {
            record_time(self, points[i], time_of(points[i], centre));
            best = fmin(best, time_of(points[i], centre));
        }
    }
    return best;
}

START_TEST(a_sparse_space_is_exhausted_without_a_repeat)
{
    search *self = open_search(&(space){AXES, sizes, has_small_sum, NULL}, 1, 100, NULL);
    int points[100][AXES], count = 0;
    for (; propose_point(self, points[count]); count++) {
        ck_assert(has_small_sum(NULL, points[count]));
        for (int i = 0; i < count; i++)
            ck_assert(memcmp(points[i], points[count], sizeof *points) != 0);
        record_time(self, points[count], _i ? INFINITY : 1);
    }
    ck_assert_int_eq(count, 45);
    ck_assert(!claim_point(self, points[0]));
    close_search(self);
}
END_TEST

/* One random point in 1,700 is within 1.11, so 100 would find one in a sixteenth of the runs. */
START_TEST(it_learns_where_the_fast_points_are)
{
    search *self = open_search(&(space){AXES, sizes, allow_all, NULL}, (uint64_t)_i, 100, NULL);
    ck_assert_double_lt(run(self, 2, _i % 2 ? 4 : 1), 1.11);
    close_search(self);
}
END_TEST

START_TEST(an_earlier_search_gives_a_head_start)
{
    const space where = {AXES, sizes, allow_all, NULL};
    double fresh = 1, helped = 1;
    for (uint64_t seed = 1; seed <= 5; seed++) {
        search *first = open_search(&where, seed, 60, NULL);
        run(first, 2, 1);
        search *with = open_search(&where, seed, 15, first),
               *without = open_search(&where, seed, 15, NULL);
        helped *= run(with, 3, 1);
        fresh *= run(without, 3, 1);
        close_search(with);
        close_search(without);
        close_search(first);
    }
    ck_assert_double_lt(helped, fresh / 2);
}
END_TEST

START_TEST(a_recorded_space_is_replayed)
{
    enter_scratch();
    assert_prints(
        "awk 'BEGIN { print \"a,b,time_ms\"; for (a = 1; a < 7; a++) for (b = 8; b < 14; b++) "
        "print a \",\" b \",\" (a == b - 7 ? \"\" : a + b) }' >s.csv && \"$BIN/replay\" s.csv | "
        "tail -n 1",
        "1.000 1.000 1.000\n");
    assert_refused("s.csv:38: this is not a recorded space",
                   "echo 1,2 >>s.csv && \"$BIN/replay\" s.csv");
}
END_TEST

void add_tests(void)
{
    add_loop(a_sparse_space_is_exhausted_without_a_repeat, 2);
    add_loop(it_learns_where_the_fast_points_are, 4);
    add_test(an_earlier_search_gives_a_head_start);
    add_test(a_recorded_space_is_replayed);
}
