#include "supervisor.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "clock.h"
#include "core/error.h"
#include "job.h"
#include "verdicts.h"
#include "worker.h"

static void show_progress(const plan *all)
{
    struct winsize terminal = {0};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) != 0)
        return;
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
    (void)fprintf(stderr, "\r%.*s\033[K", (terminal.ws_col ? terminal.ws_col : 80) - 1, line.text);
}

/* Waits for a worker to end, and kills it if its deadline passes. Returns true if it killed the
 * worker. SIGCHLD must be blocked. */
static bool wait_for_worker(const plan *all, pid_t worker, const sigset_t *child_signal,
                            int *wait_status)
{
    const struct timespec pause = {.tv_nsec = 100000000};
    bool was_killed = false;
    while (waitpid(worker, wait_status, WNOHANG) == 0) {
        const double time = now(), deadline = all->activity->deadline;
        if (deadline > 0 && time > deadline)
            was_killed = kill(worker, SIGKILL) == 0;
        show_progress(all);
        sigtimedwait(child_signal, NULL, &pause);
    }
    clear_progress();
    return was_killed;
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
    dc_append(&message, "%s ", preparing ? preparing : "it");
    if (has_hung)
        dc_append(&message, "did not finish in %g s; look for an endless loop, or raise DC_TIMEOUT",
                  all->options.timeout * (preparing ? PREPARATION_TIMEOUT_FACTOR : 1));
    else if (WIFSIGNALED(wait_status) && WTERMSIG(wait_status) == SIGKILL)
        dc_append(&message, "was killed, perhaps for want of memory; try a smaller case");
    else if (WIFSIGNALED(wait_status))
        dc_append(&message, "crashed: %s%s", strsignal(WTERMSIG(wait_status)),
                  DC_SANITIZED ? "" : "; make dc-check SANITIZE=1 can find the line");
    else if (DC_SANITIZED)
        dc_append(&message, "was stopped by a sanitizer; the report above has the line");
    else
        dc_append(&message, "called exit(%d); it must return", WEXITSTATUS(wait_status));
    (preparing ? fail_group : fail_job)(all, index, message.text);
}

dc_status supervise(plan *all)
{
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, NULL);

    for (int first = 0; first < all->count;) {
        if (all->jobs[first].is_done) {
            first++;
            continue;
        }
        *all->activity = (activity){.job = first, .preparing = "starting"};
        const pid_t worker = fork();
        if (worker < 0)
            return dc_fail(DC_OUT_OF_MEMORY, "cannot start a process: %s; end some",
                           strerror(errno));
        if (worker == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            run_worker(all);
            all->activity->exited_normally = true;
            (void)fflush(stdout);
            _exit(0);
        }
        int wait_status = 0;
        const bool has_hung = wait_for_worker(all, worker, &child_signal, &wait_status);
        if (!all->activity->exited_normally)
            explain_death(all, has_hung, wait_status);
    }
    return DC_OK;
}
