#include "tuner/explore.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "candidates.h"
#include "clock.h"
#include "core/lookup.h"
#include "facts.h"
#include "journal.h"
#include "queue_worker.h"
#include "random.h"
#include "status.h"
#include "supervisor.h"
#include "verdicts.h"

/* Of each kind of failure, this many are printed for a case. The journal has them all. */
enum { FAILURES_SHOWN = 3 };

/* The search ends if it fails this often in a row to find a combination that is allowed. */
enum { MAX_MISSES = 200 };

/* It also ends if its first results, of which the table's variant is one, are this many copies of
 * one compiler error. */
enum { SAME_ERRORS = 10 };

/* A time limit leaves this long for the finalists, besides the time to make the inputs again. */
static const double seconds_for_finals = 2;

typedef enum { TIMED, UNCOMPILED, REFUSED, WRONG, FATES } fate;

typedef struct {
    const exploration *task;
    plan queue;
    pid_t worker;
    int next_hint, collected; /* the results of the jobs before collected have been taken */
    int inherited;            /* how many results came from the journal */
    int fates[FATES];
    int misses;
    uint64_t first_error; /* a hash */
    int same_errors;
    bool is_exhausted,
        has_failed; /* there is nothing more to propose; the whole group has failed */
    double start, earlier_seconds, setup_seconds, fastest;
} explorer;

static fate fate_of(const job *one)
{
    return one->timed_launches > 0   ? TIMED
           : one->verdict == SKIPPED ? REFUSED
           : one->has_no_code        ? UNCOMPILED
                                     : WRONG;
}

/* Returns whether this is one of the first few with its fate. */
static bool take_result(explorer *self, int64_t cell, const job *one, const char *message)
{
    int point[self->task->siblings->where.axis_count];
    const fate kind = fate_of(one);
    const double seconds = kind == TIMED ? one->screened_seconds : INFINITY;
    point_of_cell(self->task->siblings, cell, point);
    record_time(self->task->finder, point, seconds);
    self->fastest = fmin(self->fastest, seconds);
    if (kind == UNCOMPILED && !self->first_error)
        self->first_error = hash_text(message);
    self->same_errors += kind == UNCOMPILED && hash_text(message) == self->first_error;
    return ++self->fates[kind] <= FAILURES_SHOWN;
}

static void replay_journal(explorer *self)
{
    const exploration *task = self->task;
    int point[task->siblings->where.axis_count];
    journal earlier;
    read_journal(&earlier, task->all, task->like);
    for (const journal_row *row = earlier.rows; row < earlier.rows + earlier.count; row++) {
        if (point_of_cell(task->siblings, row->cell, point) && claim_point(task->finder, point)) {
            take_result(self, row->cell, &row->result, row->message);
            self->inherited++;
        }
    }
    self->earlier_seconds = earlier.seconds_searched;
    self->queue.activity->fastest = self->fastest;
    close_journal(&earlier);
}

static void enqueue(plan *queue, const job *like, int id, const build_failure *failure)
{
    const int index = queue->count++;
    job *one = &queue->jobs[index];
    *one = *like;
    one->id = id;
    one->has_no_code = failure->reason.length > 0;
    one->may_not_recur = failure->may_not_recur;
    if (one->has_no_code)
        fail_job(queue, index, failure->reason.text);
    queue->activity->queued_count = queue->count;
}

dc_status record_uncompiled(const plan *all, const job *like, int id, const build_failure *failure)
{
    plan one;
    const dc_status status = open_plan(&one, all, 1);
    if (status == DC_OK)
        enqueue(&one, like, id, failure);
    close_plan(&one);
    return status;
}

static int count_waiting(const explorer *self)
{
    int count = 0;
    for (int i = self->collected; i < self->queue.count; i++)
        count += !self->queue.jobs[i].is_done;
    return count;
}

static void collect_results(explorer *self)
{
    const plan *queue = &self->queue;
    for (; self->collected < queue->count && queue->jobs[self->collected].is_done;
         self->collected++) {
        atomic_thread_fence(memory_order_acquire);
        const job *one = &queue->jobs[self->collected];
        self->has_failed |= one->failed_with_group;
        if (self->has_failed) {
            report_failed_job(queue, self->collected);
            return;
        }
        if (take_result(self, dc_cell_of(one->tested->family, one->id), one,
                        queue->messages[self->collected]) &&
            one->verdict == FAILED && is_candidate(one))
            report_failed_job(queue, self->collected);
        if (self->setup_seconds == 0 && one->checked_launches > 0)
            self->setup_seconds = now() - self->start;
    }
}

static bool choose_cell(explorer *self, int64_t *cell)
{
    const exploration *task = self->task;
    int point[task->siblings->where.axis_count];
    while (self->next_hint < task->hint_count)
        if (point_of_cell(task->siblings, *cell = task->hints[self->next_hint++], point) &&
            claim_point(task->finder, point))
            return true;
    const bool has_point = propose_point(task->finder, point);
    self->misses = has_point ? 0 : self->misses + has_given_up(task->finder);
    self->is_exhausted = !has_point && (!has_given_up(task->finder) || self->misses == MAX_MISSES);
    *cell = has_point ? cell_of_point(task->siblings, point) : -1;
    return has_point;
}

static dc_status add_candidate(explorer *self, int64_t cell)
{
    const job *like = self->task->like;
    job next = *like;
    dc_status status = identify_cell(like->tested, cell, like->first_sibling, &next.id);
    if (status != DC_OK || needs_build(self->task->builds, next.id))
        return status == DC_OK ? start_build(self->task->builds, next.id) : status;
    char *problem = why_uncompiled(&next);
    build_failure failure = {0};
    dc_append(&failure.reason, "%s", problem ? problem : "");
    enqueue(&self->queue, like, next.id, &failure);
    free(problem);
    return DC_OK;
}

/* Without a reference, a worker starts only when there are siblings enough to vote. */
static bool lacks_voters(const explorer *self)
{
    int voters = count_waiting(self);
    for (int i = 0; i < self->collected && voters < QUEUE_VOTERS; i++)
        voters += self->queue.jobs[i].timed_launches > 0;
    return !self->worker && !self->task->like->tested->references && voters < QUEUE_VOTERS;
}

/* Each proposal is made without the results that are still awaited, so no more are awaited than
 * keep the compilers and the device busy. Compilers would disturb a CPU's times, so there the two
 * take turns. */
static dc_status propose_candidates(explorer *self)
{
    const exploration *task = self->task;
    const plan *all = task->all;
    const int quarter = task->max_candidates < 8 ? 2 : task->max_candidates / 4;
    const int most = !task->like->tested->table         ? 2
                     : all->options.compilers < quarter ? all->options.compilers
                                                        : quarter;
    const bool takes_turns = task->like->tested->table && !all->machine.has_gpu;
    if (takes_turns && task->builds->count + count_waiting(self) > 0 && !lacks_voters(self))
        return DC_OK;
    dc_status status = DC_OK;
    int64_t cell = 0;
    while (status == DC_OK && !self->is_exhausted && task->builds->count < most &&
           (count_waiting(self) < most || lacks_voters(self)) && choose_cell(self, &cell))
        status = add_candidate(self, cell);
    return status;
}

static dc_status collect_builds(explorer *self)
{
    for (int id = 0;;) {
        build_failure failure = {0};
        const dc_status status = finish_build(self->task->builds, &id, &failure);
        if (status != DC_OK || !id)
            return status;
        enqueue(&self->queue, self->task->like, id, &failure);
    }
}

static double seconds_allowed(const explorer *self)
{
    const exploration *task = self->task;
    const double seconds = fmin(task->whole_seconds - self->earlier_seconds, task->seconds_now);
    return seconds - fmin(self->setup_seconds + seconds_for_finals, seconds / 2);
}

static int count_results(const explorer *self)
{
    return self->fates[TIMED] + self->fates[UNCOMPILED] + self->fates[REFUSED] + self->fates[WRONG];
}

static bool has_only_one_error(const explorer *self)
{
    return self->same_errors >= SAME_ERRORS && self->same_errors == count_results(self);
}

static void describe(const explorer *self, dc_message *line)
{
    const job *like = self->task->like;
    const dc_family *family = like->tested->family;
    const char *separator = ":";
    dc_append(line, "%s", family->name);
    for (const dc_family_axis *axis = family->axes; axis->name; axis++) {
        if (axis->kind != DC_TUNE) {
            dc_append(line, "%s%s", separator,
                      axis->values[dc_position_of(family, like->id, axis)].name);
            separator = "+";
        }
    }
    dc_append(line, ", case %s: tried %d", case_of(like), count_results(self));
}

static void show_search(const explorer *self)
{
    const double most = fmin(self->task->siblings->combinations, self->task->max_candidates);
    dc_message line = {0};
    describe(self, &line);
    if (isinf(self->task->whole_seconds))
        dc_append(&line, " of up to %.0f", most);
    show_status(line.text, self->fastest,
                (count_results(self) - self->inherited) / (most - self->inherited));
}

static void print_summary(const explorer *self)
{
    static const char *const phrases[] = {[UNCOMPILED] = "did not compile",
                                          [REFUSED] = "cannot run it",
                                          [WRONG] = "gave a wrong answer, crashed or hung"};
    char path[PATH_MAX];
    dc_message line = {0};
    describe(self, &line);
    if (self->inherited > 0)
        dc_append(&line, " (%d in earlier runs)", self->inherited);
    for (fate kind = UNCOMPILED; kind < FATES; kind++)
        if (self->fates[kind] > 0)
            dc_append(&line, "; %d %s", self->fates[kind], phrases[kind]);
    if (isfinite(self->fastest)) {
        dc_append(&line, "; best ");
        append_seconds(&line, self->fastest);
    }
    get_journal_path(self->task->all, self->task->like, path);
    clear_status();
    printf("%s\n", line.text);
    if (self->misses == MAX_MISSES)
        printf("  It stopped early, because REQUIRE allows too few combinations to find more; "
               "list only the values that can meet it, or split it into conditions on fewer "
               "axes.\n");
    if (has_only_one_error(self))
        printf("  It stopped early, because every candidate had the same error; mend that.\n");
    if (self->fates[TIMED] < count_results(self))
        printf("  The reasons are in %s\n", path);
}

static bool is_ready_to_time(const explorer *self)
{
    const bool is_building = self->task->builds->count > 0;
    return count_waiting(self) > 0 && !(lacks_voters(self) && (is_building || !self->is_exhausted));
}

/* Returns when every candidate has its result, or the time is up. */
static dc_status run_search(explorer *self)
{
    const exploration *task = self->task;
    dc_status status = DC_OK;
    double noted = self->start;
    while (status == DC_OK && !self->has_failed && !has_only_one_error(self) &&
           now() - self->start < seconds_allowed(self)) {
        status = propose_candidates(self);
        if (self->is_exhausted && task->builds->count == 0 && self->collected == self->queue.count)
            break;
        self->queue.activity->is_paused = !task->all->machine.has_gpu && task->builds->count > 0;
        if (status == DC_OK && !self->worker && !self->queue.activity->is_paused &&
            is_ready_to_time(self))
            status = start_worker(&self->queue, &self->worker);
        wait_for_children(0.005);
        watch_worker(&self->queue, &self->worker);
        if (status == DC_OK)
            status = collect_builds(self);
        collect_results(self);
        show_search(self);
        if (now() - noted > 2 && count_results(self) > self->inherited)
            write_search_time(task->all, task->like,
                              self->earlier_seconds + (noted = now()) - self->start);
    }
    return status;
}

dc_status explore(const exploration *task)
{
    explorer self = {task, .start = now(), .fastest = INFINITY};
    dc_status status = open_plan(&self.queue, task->all, task->max_candidates);
    self.queue.is_queue = true;
    self.queue.gate_cases = task->gate_cases;
    self.queue.gate_count = task->gate_count;
    if (status == DC_OK) {
        replay_journal(&self);
        status = run_search(&self);
    }
    stop_worker(&self.worker);
    stop_builds(task->builds);

    /* A search that has run out of time counts as complete for that budget. */
    if (status == DC_OK && !self.has_failed && count_results(&self) > self.inherited)
        write_search_time(task->all, task->like,
                          fmax(self.earlier_seconds + now() - self.start,
                               isfinite(task->whole_seconds) ? task->whole_seconds : 0));
    if (status == DC_OK)
        print_summary(&self);
    close_plan(&self.queue);
    return status;
}
