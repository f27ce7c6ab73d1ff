#include "tuner/builds.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "allocation.h"
#include "candidates.h"
#include "facts.h"
#include "random.h"

/* The exit statuses of candidate.sh for a candidate that does not compile, and of timeout. */
enum { DID_NOT_COMPILE = 3, WAS_KILLED = 4, TIMED_OUT = 124 };

static uint64_t hash_source_dates(const dc_tested_family *tested)
{
    char *folder = fact_of(tested, "folder");
    const int start = open(folder ? folder : "", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    uint64_t hash = 0;
    const char *rest = tested->facts;
    for (char *path; (path = next_fact(&rest, "source")); free(path)) {
        struct stat facts = {0};
        fstatat(start, path, &facts, 0);
        hash = random_bits(hash + (uint64_t)facts.st_mtim.tv_sec, (uint64_t)facts.st_mtim.tv_nsec);
    }
    if (start >= 0)
        close(start);
    free(folder);
    return hash;
}

void open_builder(builder *self, const plan *all, const dc_tested_family *tested)
{
    self->all = all;
    self->tested = tested;
    self->source_dates = hash_source_dates(tested);
    self->count = 0;
}

bool needs_build(const builder *self, int id)
{
    char path[PATH_MAX];
    if (id < table_of(self->tested)->count)
        return false;
    get_library_path(self->tested, id, path);
    return access(path, F_OK) != 0;
}

static double time_limit(const builder *self)
{
    return PREPARATION_TIMEOUT_FACTOR * self->all->options.timeout;
}

/* timeout gives the compilers a process group of their own, and passes a signal on to all of them.
 * They are niced so as not to delay the worker's launches. */
static void run_make(const builder *self, int id, int log)
{
    char library[PATH_MAX], limit[32];
    const char *folder = fact_of(self->tested, "folder"),
               *command = fact_of(self->tested, "command");
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    (void)!nice(10);
    get_library_path(self->tested, id, library);
    (void)snprintf(limit, sizeof limit, "%g", time_limit(self));
    if (folder && command && chdir(folder) == 0 && freopen("/dev/null", "r", stdin))
        execlp("timeout", "timeout", "-k", "2", limit, "sh", "-c", command, "sh",
               self->tested->family->names[id], self->all->machine.has_gpu ? "cuda" : "cpu",
               library, (char *)NULL);
    (void)dprintf(log, "cannot run timeout in %s: %s\n", folder ? folder : "", strerror(errno));
}

dc_status start_build(builder *self, int id)
{
    FILE *log = tmpfile();
    const pid_t process = log ? fork() : -1;
    if (process == 0) {
        run_make(self, id, fileno(log));
        _exit(1);
    }
    if (process < 0) {
        dc_fail(DC_OUT_OF_MEMORY, "cannot start a build: %s; lower DC_JOBS", strerror(errno));
        if (log)
            (void)fclose(log);
        return DC_OUT_OF_MEMORY;
    }
    fcntl(fileno(log), F_SETFD, FD_CLOEXEC);
    self->running[self->count++] = (build){process, id, log};
    return DC_OK;
}

static dc_status judge_build(const builder *self, int wait_status, const char *said,
                             build_failure *failure)
{
    const int code = WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : -1;
    if (hash_source_dates(self->tested) != self->source_dates)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "the sources of %s have changed during the search; run make "
                       "dc-tune again",
                       self->tested->family->name);
    failure->may_not_recur = code == WAS_KILLED;
    if (code == TIMED_OUT)
        dc_append(&failure->reason, "it did not compile in %g s; simplify it, or raise DC_TIMEOUT",
                  time_limit(self));
    else if (code == DID_NOT_COMPILE || code == WAS_KILLED)
        dc_append(&failure->reason, "it did not compile: %.*s", (int)strcspn(said, "\n"), said);
    else if (code != 0)
        return dc_fail(DC_NO_CODE,
                       "cannot build the candidates of %s, which needs the project and "
                       "its compilers where they were: %s",
                       self->tested->family->name, said);
    return DC_OK;
}

dc_status finish_build(builder *self, int *id, build_failure *failure)
{
    int wait_status = 0, i = 0;
    while (i < self->count && waitpid(self->running[i].process, &wait_status, WNOHANG) == 0)
        i++;
    *id = 0;
    if (i == self->count)
        return DC_OK;
    const build ended = self->running[i];
    self->running[i] = self->running[--self->count];
    char said[MESSAGE_SIZE] = "";
    (void)!pread(fileno(ended.log), said, sizeof said - 1, 0);
    (void)fclose(ended.log);
    const dc_status status = judge_build(self, wait_status, said, failure);
    char path[PATH_MAX];
    get_library_path(self->tested, ended.id, path);
    if (status != DC_OK)
        unlink(path);
    *id = ended.id;
    return status;
}

void stop_builds(builder *self)
{
    for (int i = 0; i < self->count; i++)
        kill(self->running[i].process, SIGTERM);
    for (; self->count > 0; self->count--) {
        waitpid(self->running[self->count - 1].process, NULL, 0);
        (void)fclose(self->running[self->count - 1].log);
    }
}
