#include "queue_worker.h"

#include <stdlib.h>
#include <time.h>

#include "candidates.h"
#include "checking.h"
#include "rounds.h"
#include "verdicts.h"

/* A candidate's code is never unloaded, so a new worker takes over after this many. */
enum { MAX_LOADED = 2000 };

/* A CHECK_CASE that each job must pass too. Otherwise the search would be drawn to candidates that
 * are fast because they skip some edge. A gate has its own copies of the queue's jobs, at the same
 * indices. Those keep no journal and are not tracked, since the finalists get that case in full. */
typedef struct {
    plan jobs;
    group state;
    expectation expecting;
    bool is_open;
} gate;

typedef struct {
    group timed;
    expectation expecting;
    gate *gates;
    int gate_count;
} server;

/* A library may be missing only because another run has just discarded it. */
static void load_job(group *self, int index)
{
    job *one = &self->all->jobs[index];
    announce_launch(self, index);
    if (load_candidate(one->tested, one->id) == DC_OK)
        return;
    one->has_no_code = one->may_not_recur = true;
    fail_job(self->all, index, dc_error());
}

static void copy_job(gate *to, const plan *queue, int index, int case_index)
{
    const job *one = &queue->jobs[index];
    const bool is_out = one->is_done && one->timed_launches == 0;
    to->jobs.jobs[index] =
        (job){one->tested,        case_index,         one->id,
              one->first_sibling, one->executor,      .verdict = is_out ? SKIPPED : PENDING,
              .is_done = is_out,  .was_tracked = true};
}

/* A gate that cannot be opened is left to the finals, which say why. */
static void open_gate(server *self, int case_index)
{
    plan *queue = self->timed.all;
    gate *one = &self->gates[self->gate_count];
    if (open_plan(&one->jobs, queue, queue->capacity) != DC_OK)
        return;
    self->gate_count++;
    one->jobs.activity = queue->activity;
    one->jobs.is_queue = true;
    one->jobs.count = self->timed.end;
    one->state = (group){.all = &one->jobs, .first = self->timed.first, .end = self->timed.end};
    for (int i = self->timed.first; i < self->timed.end; i++)
        copy_job(one, queue, i, case_index);
    one->is_open = open_group(&one->state, &one->expecting) && one->expecting.accepted;
}

/* Gives a job any failure that it has had at a gate. Returns false if a new worker must take over.
 * If no job is to blame for that, the next worker would fare no better, so the search ends. */
static bool heed_gate(server *self, const gate *one, int index)
{
    if (one->state.needs_new_worker && one->jobs.jobs[index].failed_with_group)
        fail_group(self->timed.all, index, one->jobs.messages[index]);
    const job *copy = &one->jobs.jobs[index];
    self->timed.needs_new_worker |= one->state.needs_new_worker;
    if (copy->verdict == FAILED && !copy->failed_with_group &&
        self->timed.all->jobs[index].verdict != FAILED && !copy->may_not_recur) {
        dc_message message = {0};
        dc_append(&message, "in the case %s, %s", case_of(copy), one->jobs.messages[index]);
        self->timed.all->jobs[index].failed_check_cases = self->timed.all->jobs[index].check_cases;
        fail_job(self->timed.all, index, message.text);
    }
    return !self->timed.needs_new_worker;
}

static void open_gates(server *self)
{
    const plan *queue = self->timed.all;
    self->gates = calloc((size_t)queue->gate_count + 1, sizeof *self->gates);
    for (int g = 0; self->gates && g < queue->gate_count && !self->timed.needs_new_worker; g++) {
        open_gate(self, queue->gate_cases[g]);
        for (int i = self->timed.first; self->gate_count > 0 && i < self->timed.end; i++)
            heed_gate(self, &self->gates[self->gate_count - 1], i);
    }
}

/* Waits for the supervisor to add a job, and takes it in. If there is no accepted outcome to check
 * it with, it is left to a new worker and a new vote. */
static bool admit_job(server *self)
{
    plan *queue = self->timed.all;
    const int index = self->timed.end;
    if (!self->expecting.accepted || index - self->timed.first >= MAX_LOADED)
        return false;
    queue->activity->deadline = 0;
    while (queue->activity->queued_count == index || queue->activity->is_paused)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    extend_group(&self->timed);
    if (!queue->jobs[index].is_done)
        load_job(&self->timed, index);
    for (gate *one = self->gates; one < self->gates + self->gate_count; one++) {
        copy_job(one, queue, index, one->jobs.jobs[one->state.first].case_index);
        if (one->is_open)
            extend_group(&one->state);
    }
    return true;
}

/* failed_check_cases is set ahead of a check, in case the worker does not survive it. */
static void serve_job(server *self, int index)
{
    job *one = &self->timed.all->jobs[index];
    if (!one->is_done)
        check_job(&self->timed, index, &self->expecting);
    for (gate *next = self->gates; next < self->gates + self->gate_count && !one->is_done; next++) {
        one->failed_check_cases = one->check_cases;
        if (next->is_open && !next->jobs.jobs[index].is_done)
            check_job(&next->state, index, &next->expecting);
        if (!heed_gate(self, next, index))
            return;
    }
    if (one->is_done)
        return;
    one->failed_check_cases = 0;
    screen_job(&self->timed, index);
}

/* The group starts with a few jobs that have passed already, so that they can vote. */
static int first_voter(const plan *queue)
{
    int first = 0;
    while (first < queue->count - 1 && queue->jobs[first].is_done)
        first++;
    for (int i = first - 1, voters = 1; i >= 0 && voters < QUEUE_VOTERS; i--) {
        if (queue->jobs[i].timed_launches > 0) {
            first = i;
            voters++;
        }
    }
    return first;
}

void serve_queue(plan *queue)
{
    static server self;
    group *timed = &self.timed;
    *timed = (group){.all = queue, .first = first_voter(queue), .end = queue->count};
    for (int i = timed->first; i < timed->end; i++)
        if (queue->jobs[i].verdict != FAILED || queue->jobs[i].differed_from_siblings)
            load_job(timed, i);
    if (!open_group(timed, &self.expecting))
        return;
    open_gates(&self);
    for (int i = timed->first; !timed->needs_new_worker && (i < timed->end || admit_job(&self));
         i++)
        serve_job(&self, i);
}
