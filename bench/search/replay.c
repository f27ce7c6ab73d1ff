/* Usage: replay FILE.csv...
 *
 * Replays recorded tuning spaces through the tuner's search; docs/benchmarks.md has the method. The
 * environment may set IN_FLIGHT, the number of points that await their times at once, as they do
 * when several cores compile. The last line has the three figures, and nothing else. */
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/quantile.h"
#include "harness/tuner/search.h"
#include "search/recording.h"

enum { SEEDS = 31, BUDGETS = 3, MAX_EVALUATIONS = 200 };
static const int budgets[BUDGETS] = {50, 100, MAX_EVALUATIONS};

/* Sets ratios[b][seed] to the best time within each budget, over the best of the space. */
static void replay(const recording *of, int seed, int in_flight, double ratios[BUDGETS][SEEDS])
{
    int points[MAX_EVALUATIONS][MAX_PARAMETERS], proposed = 0;
    double best = INFINITY;
    search *self = open_search(&of->where, (uint64_t)seed + 1, MAX_EVALUATIONS, NULL);
    for (int done = 0; done < MAX_EVALUATIONS; done++) {
        while (self && proposed < done + in_flight && proposed < MAX_EVALUATIONS &&
               propose_point(self, points[proposed]))
            proposed++;
        if (done < proposed) {
            record_time(self, points[done], recorded_time(of, points[done]));
            best = fmin(best, recorded_time(of, points[done]));
        }
        for (int b = 0; b < BUDGETS; b++)
            if (done < budgets[b])
                ratios[b][seed] = best / of->best;
    }
    close_search(self);
}

static bool has_rare_sum(const void *context DC_UNUSED, const int *point)
{
    return point[7] == OPEN_INDEX || (point[0] + point[3] + point[7]) % 5 == 0;
}

/* The longest that one choice takes in a made-up space of 10^8 points, of which a fifth are
 * allowed. */
static double time_choices(int count)
{
    static const int sizes[] = {10, 10, 10, 10, 10, 10, 10, 10};
    search *self = open_search(&(space){8, sizes, has_rare_sum, NULL}, 1, count, NULL);
    double longest = NAN;
    for (int point[8], i = 0; self && i < count; i++) {
        const double start = omp_get_wtime();
        double time = 1;
        if (!propose_point(self, point))
            break;
        longest = fmax(longest, omp_get_wtime() - start);
        for (int a = 0; a < 8; a++)
            time += fabs(sin(point[a] * 0.4 + a + point[(a + 1) % 8] * 0.1));
        record_time(self, point, time);
    }
    close_search(self);
    return longest;
}

int main(int argc, char **argv)
{
    const char *setting = getenv("IN_FLIGHT");
    const int in_flight = setting ? (int)strtol(setting, NULL, 10) : 1;
    double log_sums[BUDGETS] = {0};
    if (argc < 2 || in_flight < 1) {
        (void)fputs("write make bench-search SPACES=folder, where the folder has .csv files, and "
                    "any IN_FLIGHT is at least 1\n",
                    stderr);
        return 1;
    }
    printf("The slowest of 500 choices in a space of 10^8 points took %.1f ms.\n",
           1e3 * time_choices(500));
    printf("The best time found over the best of the space, as a median of %d seeds:\n", SEEDS);
    printf("%-32s %7s %6d %6d %6d\n", "space", "points", budgets[0], budgets[1], budgets[2]);
    for (int i = 1; i < argc; i++) {
        recording of;
        double ratios[BUDGETS][SEEDS];
        if (read_recording(&of, argv[i]) != DC_OK) {
            (void)fprintf(stderr, "replay: %s\n", dc_error());
            return 1;
        }
#pragma omp parallel for schedule(dynamic)
        for (int seed = 0; seed < SEEDS; seed++)
            replay(&of, seed, in_flight, ratios);
        printf("%-32s %7d", strrchr(argv[i], '/') ? strrchr(argv[i], '/') + 1 : argv[i], of.count);
        for (int b = 0; b < BUDGETS; b++) {
            printf(" %6.3f", median(ratios[b], SEEDS));
            log_sums[b] += log(median(ratios[b], SEEDS)) / (argc - 1);
        }
        printf("\n");
        free(of.points);
    }
    printf("Their geometric means:\n%.3f %.3f %.3f\n", exp(log_sums[0]), exp(log_sums[1]),
           exp(log_sums[2]));
}
