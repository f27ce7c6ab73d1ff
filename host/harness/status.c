#include "status.h"

#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

/* In a log, lines are this many seconds apart, or a tenth of the time so far if that is more. */
static const double log_interval = 5;

static struct {
    double start, last_line, stage_start, deadline;
    double earlier_seconds; /* that earlier stages took, apart from those with little to do */
    int earlier_stages, later_stages;
} run = {.deadline = INFINITY};

/* The user waits in real time, whatever clock times the variants. */
static double real_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void begin_stage(int later_stages, double seconds_left)
{
    const double time = real_time();
    if (run.start == 0) {
        run.start = run.last_line = time;
    } else if (time - run.stage_start > 0.1) {
        run.earlier_seconds += time - run.stage_start;
        run.earlier_stages++;
    }
    run.stage_start = time;
    run.later_stages = later_stages;
    run.deadline = time + seconds_left;
}

void append_seconds(dc_message *message, double seconds)
{
    static const struct {
        double size;
        const char *name;
    } units[] = {{3600, "h"}, {60, "min"}, {1, "s"}, {1e-3, "ms"}, {1e-6, "us"}};
    size_t i = 0;
    while (i + 1 < sizeof units / sizeof *units && seconds < units[i].size * (i < 2 ? 2 : 1))
        i++;
    dc_append(message, "%.4g %s", seconds / units[i].size, units[i].name);
}

static double seconds_left(double time, double share_done)
{
    const double whole_stage = (time - run.stage_start) / share_done;
    const double usual_stage = (run.earlier_seconds + whole_stage) / (run.earlier_stages + 1);
    const double estimate = whole_stage * (1 - share_done) + run.later_stages * usual_stage;
    return fmin(run.deadline - time, estimate);
}

void show_status(const char *text, double fastest, double share_done)
{
    struct winsize terminal = {0};
    const bool is_terminal = ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) == 0;
    const double time = real_time(), left = seconds_left(time, share_done);
    const bool is_logged = time - run.last_line >= fmax(log_interval, (time - run.start) / 10) &&
                           !(is_terminal && isatty(STDOUT_FILENO));
    if (!is_terminal && !is_logged)
        return;

    dc_message tail = {0};
    if (isfinite(fastest)) {
        dc_append(&tail, "; best ");
        append_seconds(&tail, fastest);
    }
    if (isfinite(left) && time - run.start > 1) {
        dc_append(&tail, "; about ");
        append_seconds(&tail, left < 120    ? fmax(ceil(left), 1)
                              : left < 7200 ? 60 * ceil(left / 60)
                                            : 360 * ceil(left / 360));
        dc_append(&tail, " left");
    }
    const int room = (terminal.ws_col ? terminal.ws_col : 80) - 1 - (int)tail.length;
    if (is_logged) {
        clear_status();
        printf("%s%s\n", text, tail.text);
        run.last_line = time;
    }
    if (is_terminal)
        (void)fprintf(stderr, "\r%.*s%s\033[K", room > 0 ? room : 0, text,
                      room > 0 ? tail.text : "");
}

void clear_status(void)
{
    if (isatty(STDERR_FILENO))
        (void)fputs("\r\033[K", stderr);
}
