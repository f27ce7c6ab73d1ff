#define _GNU_SOURCE /* for sched_getaffinity */
#include "options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const goal_names[] = {"check", "bench", "tune", "check-wisdom"};

static dc_status refuse_usage(void)
{
    return dc_fail(DC_BAD_ARGUMENTS,
                   "write dc-harness check|bench|tune|check-wisdom [--cases=NAMES] [--seed=N] "
                   "[--timeout=SECONDS] [--track=ACCESSES] [--json=FILE] "
                   "[--budget=COUNT|TIME] [--jobs=N] [--journals=FOLDER] [--retune]");
}

static dc_status read_budget(options *chosen, const char *text)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
    char *unit = NULL;
    const double number = strtod(text, &unit), amount = isdigit((unsigned char)*text) ? number : 0;
    chosen->max_candidates = 0;
    chosen->max_seconds = INFINITY;
    if (amount >= 1 && !*unit && amount == floor(amount) && amount <= MAX_BUDGET)
        chosen->max_candidates = (int)amount;
    for (size_t i = 0; amount > 0 && i < sizeof units / sizeof *units; i++)
        if (strcasecmp(unit + strspn(unit, " "), units[i].name) == 0)
            chosen->max_seconds = amount * units[i].seconds;
    if (chosen->max_candidates > 0 || isfinite(chosen->max_seconds))
        return DC_OK;
    return dc_fail(
        DC_BAD_ARGUMENTS,
        "DC_BUDGET=%.100s is not a budget; write a number of candidates from 1 to %d, or "
        "a time such as 90s, 10m or 2h",
        text, MAX_BUDGET);
}

static dc_status read_compilers(options *chosen, const char *text)
{
    char *end = NULL;
    const long count = strtol(text, &end, 10);
    if (count < 1 || count > MAX_COMPILERS || *end)
        return dc_fail(DC_BAD_ARGUMENTS, "DC_JOBS=%.100s is not a count; write one from 1 to %d",
                       text, MAX_COMPILERS);
    chosen->compilers = (int)count;
    return DC_OK;
}

static int count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : MAX_COMPILERS;
}

static dc_status read_option(options *chosen, int letter, const char *text)
{
    char *end = NULL;
    errno = 0;
    switch (letter) {
    case 'c':
        chosen->cases = text;
        return DC_OK;
    case 'j':
        chosen->json = text;
        return DC_OK;
    case 'r':
        chosen->journals = text;
        return DC_OK;
    case 'n':
        chosen->retunes = true;
        return DC_OK;
    case 'b':
        return read_budget(chosen, text);
    case 'p':
        return read_compilers(chosen, text);
    case 's':
        chosen->seed = strtoull(text, &end, 10);
        if (isdigit((unsigned char)*text) && !*end && errno == 0)
            return DC_OK;
        return dc_fail(DC_BAD_ARGUMENTS, "DC_SEED=%.100s is not a seed; write a whole number",
                       text);
    case 't':
        chosen->timeout = strtod(text, &end);
        if (chosen->timeout > 0 && !*end)
            return DC_OK;
        return dc_fail(DC_BAD_ARGUMENTS,
                       "DC_TIMEOUT=%.100s is not a time; write a number of seconds above 0", text);
    case 'a':
        chosen->track = strtod(text, &end);
        if (isdigit((unsigned char)*text) && !*end && chosen->track <= 1e18)
            return DC_OK;
        return dc_fail(DC_BAD_ARGUMENTS,
                       "DC_TRACK=%.100s is not a count of accesses; write one such as 1e9, or 0 to "
                       "track nothing",
                       text);
    default:
        return refuse_usage();
    }
}

dc_status read_options(options *chosen, int argc, char **argv)
{
    static const struct option known[] = {
        {"cases", required_argument, NULL, 'c'}, {"json", required_argument, NULL, 'j'},
        {"seed", required_argument, NULL, 's'},  {"timeout", required_argument, NULL, 't'},
        {"track", required_argument, NULL, 'a'}, {"budget", required_argument, NULL, 'b'},
        {"jobs", required_argument, NULL, 'p'},  {"journals", required_argument, NULL, 'r'},
        {"retune", no_argument, NULL, 'n'},      {0}};
    opterr = 0;
    *chosen = (options){.seed = 1,
                        .timeout = 60,
                        .track = 2e8,
                        .max_seconds = INFINITY,
                        .compilers = count_cores()};
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;)
        if (read_option(chosen, letter, optarg) != DC_OK)
            return DC_BAD_ARGUMENTS;
    for (chosen->goal = CHECK; optind == argc - 1 && chosen->goal <= CHECK_WISDOM; chosen->goal++)
        if (strcmp(argv[optind], goal_names[chosen->goal]) == 0)
            return DC_OK;
    return refuse_usage();
}
