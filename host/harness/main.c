/* Usage: dc-harness check|bench|tune [--cases=NAMES] [--seed=N] [--timeout=SECONDS]
 * [--track=ACCESSES]
 *     [--json=FILE]
 *
 * Plans a job for each variant, case and executor, has worker processes do the jobs, and reports
 * the results; docs/harness.md is the manual. This process never starts CUDA or OpenMP, because
 * neither would survive the fork of a worker. */
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/settings.h"
#include "json.h"
#include "machine.h"
#include "plan.h"
#include "replace.h"
#include "report.h"
#include "supervisor.h"
#include "timing_table.h"
#include "verdicts.h"
#include "wisdom.h"

static const char *const goal_names[] = {"check", "bench", "tune"};

#if DC_SANITIZED
/* Wide red zones catch an index that is off by a whole block. Leaks are ignored because a worker
 * exits without freeing its memory. */
DC_API const char *__asan_default_options(void);
DC_API const char *__ubsan_default_options(void);
const char *__asan_default_options(void)
{
    return "redzone=2048:detect_leaks=0:print_legend=0:allocator_may_return_null=1";
}
const char *__ubsan_default_options(void) { return "print_stacktrace=1"; }
#endif

static dc_status refuse_usage(void)
{
    return dc_fail(DC_BAD_ARGUMENTS, "write dc-harness check|bench|tune [--cases=NAMES] [--seed=N] "
                                     "[--timeout=SECONDS] [--track=ACCESSES] [--json=FILE]");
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

static dc_status read_options(options *chosen, int argc, char **argv)
{
    static const struct option known[] = {
        {"cases", required_argument, NULL, 'c'}, {"json", required_argument, NULL, 'j'},
        {"seed", required_argument, NULL, 's'},  {"timeout", required_argument, NULL, 't'},
        {"track", required_argument, NULL, 'a'}, {0}};
    opterr = 0;
    *chosen = (options){.seed = 1, .timeout = 60, .track = 2e8};
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;)
        if (read_option(chosen, letter, optarg) != DC_OK)
            return DC_BAD_ARGUMENTS;
    for (chosen->goal = CHECK; optind == argc - 1 && chosen->goal <= TUNE; chosen->goal++)
        if (strcmp(argv[optind], goal_names[chosen->goal]) == 0)
            return DC_OK;
    return refuse_usage();
}

/* Checks first that the results can be saved, so that no run is wasted. */
static dc_status prepare(plan *all)
{
    if (DC_SANITIZED && all->options.goal != CHECK)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "times under the sanitizers mean nothing; keep SANITIZE=1 for dc-check");
    dc_status status = dc_read_settings();
    if (status == DC_OK && all->options.goal == TUNE)
        status = check_wisdom_file();
    if (status == DC_OK && all->options.json)
        status = prepare_folder(all->options.json);
    if (status == DC_OK)
        status = detect_machine(&all->machine, all->options.goal != CHECK);
    return status == DC_OK ? make_plan(all) : status;
}

static dc_status save_results(const plan *all)
{
    dc_status status = all->options.json ? write_json(all, all->options.json) : DC_OK;
    return status == DC_OK && all->options.goal == TUNE ? store_wisdom(all) : status;
}

int main(int argc, char **argv)
{
    static plan all;
    (void)setlocale(LC_CTYPE, "");
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    bool has_passed = false;
    dc_status status = read_options(&all.options, argc, argv);
    if (status == DC_OK)
        status = prepare(&all);
    if (status == DC_OK)
        status = supervise(&all);
    if (status == DC_OK) {
        choose_winners(&all);
        print_tables(&all);
        has_passed = report_checks(&all);
        status = save_results(&all);
    }
    if (status != DC_OK)
        (void)fprintf(stderr, "dc-harness: %s\n", dc_error());
    return status != DC_OK || !has_passed;
}
