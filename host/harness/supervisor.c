#include "supervisor.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "clock.h"
#include "core/error.h"
#include "finalists.h"
#include "job.h"
#include "queue_worker.h"
#include "status.h"
#include "verdicts.h"
#include "worker.h"

/* How much of a job's time goes to checking it, if it is then timed in rounds. */
static const double checking_share = 0.1;

/* The work that is left, in jobs that are timed. */
static double work_left(const plan *all)
{
    const job *current = &all->jobs[all->activity->job];
    double left = 0;
    for (const job *one = all->jobs + all->activity->finished_count; one < all->jobs + all->count;
         one++) {
        const bool is_current = are_together(GROUP, one, current);
        if (!one->is_done && one->verdict == PENDING)
            left += checking_share;
        if (!one->is_done && is_timed(all, one))
            left += (1 - checking_share) * (1 - is_current * all->activity->share_timed);
    }
    return left;
}

static void show_job(const plan *all, double whole_work)
{
    const int index = all->activity->job;
    const char *preparing = all->activity->preparing;
    const job *one = &all->jobs[index];
    dc_message line = {0};
    dc_append(&line, "[%d/%d] %s, case %s: ", index + 1, all->count, one->tested->family->name,
              case_of(one));
    if (preparing)
        dc_append(&line, "%s", preparing);
    else
        dc_append(&line, "%s on %s", name_of(one), one->executor.name);
    show_status(line.text, all->activity->fastest, fmax(1 - work_left(all) / whole_work, 0));
}

static void explain_death(plan *all, bool has_hung, int wait_status)
{
    const int index = all->activity->job;
    const char *preparing = all->activity->preparing;
    dc_message message = {0};
    if (has_hung && all->activity->is_tracking) {
        warn_of_job(all, index,
                    "the case %s is too slow to track, so races were not looked for; the limit is "
                    "DC_TIMEOUT, %g s",
                    case_of(&all->jobs[index]), all->options.timeout);
        return;
    }
    all->jobs[index].may_not_recur =
        !has_hung && WIFSIGNALED(wait_status) &&
        (WTERMSIG(wait_status) == SIGKILL || WTERMSIG(wait_status) == SIGINT ||
         WTERMSIG(wait_status) == SIGTERM || WTERMSIG(wait_status) == SIGHUP);
    dc_append(&message, "%s ", preparing ? preparing : "it");
    if (has_hung)
        dc_append(&message, "did not finish in %g s; look for an endless loop, or raise DC_TIMEOUT",
                  all->activity->time_allowed);
    else if (WIFSIGNALED(wait_status) && WTERMSIG(wait_status) == SIGKILL)
        dc_append(&message, "was killed, perhaps for want of memory; try a smaller case");
    else if (WIFSIGNALED(wait_status))
        dc_append(&message, "crashed: %s%s", strsignal(WTERMSIG(wait_status)),
                  DC_SANITIZED ? "" : "; make dc-check SANITIZE=1 can find the line");
    else if (DC_SANITIZED)
        dc_append(&message, "was stopped by a sanitizer; the report above has the line");
    else
        dc_append(&message, "called exit(%d); it must return", WEXITSTATUS(wait_status));
    (all->activity->blames_job ? fail_job : fail_group)(all, index, message.text);
}

void wait_for_children(double seconds)
{
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, NULL);
    sigtimedwait(&child_signal, NULL, &(struct timespec){.tv_nsec = (long)(1e9 * seconds)});
}

dc_status start_worker(plan *all, pid_t *worker)
{
    all->has_run = true;
    activity *now_doing = all->activity;
    now_doing->job = all->is_queue ? all->count - 1 : next_group(all);
    now_doing->preparing = "starting";
    now_doing->deadline = now_doing->share_timed = 0;
    now_doing->blames_job = false;
    now_doing->is_tracking = now_doing->exited_normally = now_doing->was_killed = false;
    wait_for_children(0); /* so that SIGCHLD is blocked before the worker can end */
    *worker = fork();
    if (*worker == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        (all->is_queue ? serve_queue : run_worker)(all);
        now_doing->exited_normally = true;
        (void)fflush(stdout);
        _exit(0);
    }
    if (*worker > 0)
        return DC_OK;
    *worker = 0;
    return dc_fail(DC_OUT_OF_MEMORY, "cannot start a process: %s; end some", strerror(errno));
}

void watch_worker(plan *all, pid_t *worker)
{
    int wait_status = 0;
    const double time = now(), deadline = all->activity->deadline;
    if (*worker && waitpid(*worker, &wait_status, WNOHANG) != 0) {
        *worker = 0;
        if (!all->activity->exited_normally)
            explain_death(all, all->activity->was_killed, wait_status);
    } else if (*worker && deadline > 0 && time > deadline) {
        all->activity->was_killed = kill(*worker, SIGKILL) == 0;
    }
}

void stop_worker(pid_t *worker)
{
    if (*worker && kill(*worker, SIGKILL) == 0)
        waitpid(*worker, NULL, 0);
    *worker = 0;
}

dc_status supervise(plan *all, dc_status (*on_answers)(plan *all, int first, int end))
{
    dc_status status = DC_OK;
    pid_t worker = 0;
    const double whole_work = next_group(all) < all->count ? work_left(all) : 0;
    for (int reported = 0; status == DC_OK && (worker || reported < all->count);) {
        if (!worker && next_group(all) < all->count)
            status = start_worker(all, &worker);
        if (worker) {
            wait_for_children(0.1);
            watch_worker(all, &worker);
        }
        if (worker)
            show_job(all, whole_work);
        const int finished = all->activity->finished_count;
        if (status == DC_OK && on_answers && finished > reported)
            status = on_answers(all, reported, finished);
        reported = finished;
    }
    stop_worker(&worker);
    clear_status();
    return status;
}
