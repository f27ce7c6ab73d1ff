/* Usage: dc-harness check|bench|tune|check-wisdom [OPTION...]
 *
 * Plans a job for each variant, case and executor, has worker processes do the jobs, and reports
 * the results; docs/harness.md is the manual. This process never starts CUDA or OpenMP, because
 * neither would survive the fork of a worker. */
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/settings.h"
#include "finalists.h"
#include "json.h"
#include "machine.h"
#include "planning.h"
#include "replace.h"
#include "report.h"
#include "resume.h"
#include "stale_wisdom.h"
#include "status.h"
#include "timing_table.h"
#include "tuner/tune.h"
#include "warnings.h"
#include "wisdom.h"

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

/* By default the journals lie beside this program, if it may write there. Builds run in another
 * folder, so the path is made absolute. */
static dc_status prepare_journals(options *chosen)
{
    static char folder[PATH_MAX];
    char path[PATH_MAX + 16];
    const bool is_default = !chosen->journals;
    (void)snprintf(path, sizeof path, "%s%s/any",
                   !is_default                          ? chosen->journals
                   : realpath("/proc/self/exe", folder) ? folder
                                                        : "dc-harness",
                   is_default ? ".journals" : "");
    const dc_status status = prepare_folder(path);
    *strrchr(path, '/') = '\0';
    chosen->journals = status == DC_OK ? realpath(path, folder) : NULL;
    return is_default ? DC_OK : status;
}

/* Checks first that the results can be saved, so that no run is wasted. */
static dc_status prepare(plan *all)
{
    if (DC_SANITIZED && all->options.goal != CHECK)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "times under the sanitizers mean nothing; keep SANITIZE=1 for dc-check");
    dc_status status = all->options.goal == TUNE ? check_wisdom_files(all) : DC_OK;
    if (status == DC_OK && all->options.goal == TUNE)
        status = prepare_journals(&all->options);
    if (status == DC_OK && all->options.json)
        status = prepare_folder(all->options.json);
    if (status == DC_OK)
        status = detect_machine(&all->machine, all->options.goal != CHECK);
    return status == DC_OK ? make_plan(all) : status;
}

static dc_status run_jobs(plan *all)
{
    if (all->options.goal == TUNE)
        return tune(all);
    begin_stage(0, INFINITY);
    const dc_status status = resume_plan(all, NULL);
    choose_winners(all, 0, all->count);
    return status;
}

/* Does a check, a benchmark or a tuning. */
static dc_status run_and_report(plan *all, bool *has_passed)
{
    dc_status status = prepare(all);
    if (status == DC_OK)
        status = run_jobs(all);
    if (status == DC_OK) {
        warn_of_equal_sizes(all);
        status = sort_by_case(all);
    }
    if (status != DC_OK)
        return status;
    print_tables(all);
    *has_passed = report_checks(all);
    status = all->options.json ? write_json(all, all->options.json) : DC_OK;
    if (all->options.goal == TUNE)
        report_winners(all);
    return status;
}

int main(int argc, char **argv)
{
    static plan all;
    (void)setlocale(LC_CTYPE, "");
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    bool has_passed = true;
    dc_status status = read_options(&all.options, argc, argv);
    if (status == DC_OK)
        status = dc_read_settings();
    if (status == DC_OK)
        status = all.options.goal == CHECK_WISDOM ? check_compiled_in_wisdom()
                                                  : run_and_report(&all, &has_passed);
    clear_status();
    if (status != DC_OK)
        (void)fprintf(stderr, "dc-harness: %s\n", dc_error());
    return status != DC_OK || !has_passed;
}
