#include "timing_table.h"

#include <langinfo.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "job.h"
#include "machine.h"

enum { BAR_WIDTH = 20 };

static const double noisy_iqr = 0.25;

typedef struct {
    int name_width;
    double slowest;  /* the time that a full bar stands for */
    double baseline; /* the time of the first baseline's first variant; 0 without one */
    bool has_siblings;
} layout;

/* Prints three or four digits, and the unit with an SI prefix. */
static void print_scaled(double value, const char *unit)
{
    static const char prefixes[] = "num kMGTPE";
    int step = 0;
    for (value *= 1e9; value >= 999.95 && prefixes[step + 1]; step++)
        value /= 1000;
    printf(" %6.*f %c%s", value < 99.995 ? 2 : 1, value, prefixes[step], unit);
}

static void print_bar(double share)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    const bool has_blocks = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    const int steps = has_blocks ? 8 : 1;
    int length = (int)fmax(1, round(fmin(share, 1) * BAR_WIDTH * steps));
    for (printf("  "); length > 0; length -= steps)
        printf("%s", has_blocks ? eighths[length < steps ? length : steps] : "#");
    printf("%s", share > 1 ? ">" : "");
}

static bool is_baseline_of(const job *one, const job *other)
{
    return strcmp(one->tested->baseline_for, other->tested->family->name) == 0 &&
           strcmp(case_of(one), case_of(other)) == 0;
}

static dc_message label_of(const job *one, bool is_baseline)
{
    dc_message label = {0};
    if (is_baseline)
        dc_append(&label, "%s:", one->tested->family->name);
    dc_append(&label, "%s", name_of(one));
    return label;
}

/* dc-tune times the others only briefly, and perhaps in an earlier run. */
static bool is_rough(const plan *all, const job *one)
{
    return all->options.goal == TUNE && !one->is_finalist && one->timed_launches > 0 &&
           !one->failed_a_case;
}

static void print_row(const plan *all, const job *one, layout shape, bool is_baseline)
{
    const bool is_starred = one->is_best && shape.has_siblings && !is_baseline;
    printf("%c %-*s",
           is_starred           ? '*'
           : is_rough(all, one) ? '~'
                                : ' ',
           shape.name_width, label_of(one, is_baseline).text);
    if (one->timed_launches == 0 || one->failed_a_case) {
        printf(" %s\n", one->failed_a_case ? "FAILED" : "skipped");
        return;
    }
    print_scaled(one->seconds, "s");
    printf(" %5.1f%%", fmin(100 * one->relative_iqr, 999.9));
    print_scaled(one->work / one->seconds, "");
    if (one->bytes > 0 && all->machine.copy_bandwidth > 0)
        printf(" %6.1f%%", 100 * one->bytes / one->seconds / all->machine.copy_bandwidth);
    else
        printf(" %7s", "-");
    if (one->verdict == PASSED)
        printf(" %9.1e", one->error);
    else
        printf(" %9s", "unchecked");
    if (shape.baseline > 0)
        printf(" %7.2fx", shape.baseline / one->seconds);
    print_bar(one->seconds / shape.slowest);
    printf("\n");
}

static layout lay_out(const plan *all, int first, int end)
{
    layout shape = {.name_width = (int)strlen("variant")};
    for (int i = 0; i < all->count; i++) {
        const job *one = &all->jobs[i];
        const bool is_own = i >= first && i < end;
        if (!is_own && !is_baseline_of(one, &all->jobs[first]))
            continue;
        shape.name_width = (int)fmax(shape.name_width, (double)label_of(one, !is_own).length);
        if (is_own && !one->failed_a_case)
            shape.slowest = fmax(shape.slowest, one->seconds);
        if (is_own)
            shape.has_siblings |= one->id != one->first_sibling;
        else if (shape.baseline == 0 && !one->failed_a_case)
            shape.baseline = one->seconds;
    }
    shape.slowest = fmax(shape.slowest, shape.baseline);
    return shape;
}

static void print_table(const plan *all, int first, int end)
{
    const job *head = &all->jobs[first];
    const layout shape = lay_out(all, first, end);
    dc_message rate = {0};
    dc_append(&rate, "%s/s", head->tested->unit);
    printf("\n%s, case %s%s\n  %-*s %9s %6s %8s %7s %9s%s\n", head->tested->family->name,
           case_of(head), shape.has_siblings ? " (* is the fastest of its siblings)" : "",
           shape.name_width, "variant", "time", "spread", rate.text, "of copy", "error",
           shape.baseline > 0 ? " speed-up" : "");
    for (const job *one = all->jobs; one < all->jobs + all->count; one++)
        if (one->tested != head->tested && is_baseline_of(one, head))
            print_row(all, one, shape, true);
    for (const job *one = head; one < all->jobs + end; one++)
        print_row(all, one, shape, false);

    bool is_noisy = false, has_rough = false;
    for (const job *one = head; one < all->jobs + end; one++) {
        is_noisy |= one->is_best && one->relative_iqr > noisy_iqr;
        has_rough |= is_rough(all, one);
    }
    if (has_rough)
        printf("~ is no finalist, so its time is rough, and was not taken beside the others.\n");
    if (is_noisy)
        printf("Note: with spreads so wide, the fastest may be chance; use an idle machine, or a "
               "larger case.\n");
}

static bool joins_another_table(const plan *all, const job *one)
{
    for (const job *other = all->jobs; other < all->jobs + all->count; other++)
        if (other->tested != one->tested && is_baseline_of(one, other) && is_timed(all, other))
            return true;
    return false;
}

void print_tables(const plan *all)
{
    const machine *on = &all->machine;
    if (all->options.goal == CHECK)
        return;
    printf("On %s", on->device);
    if (!on->has_gpu)
        printf(", with %d thread%s", on->threads, on->threads == 1 ? "" : "s");
    if (on->copy_bandwidth > 0)
        printf("; a copy moves %.*f GB/s", on->copy_bandwidth < 1e11, on->copy_bandwidth / 1e9);
    printf(".\n");
    for (int first = 0, end = 0; first < all->count; first = end) {
        end = end_of(CASE, all, first);
        if (is_timed(all, &all->jobs[first]) && !joins_another_table(all, &all->jobs[first]))
            print_table(all, first, end);
    }
    printf("\n");
}
