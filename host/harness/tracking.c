#include "tracking.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "allocation.h"
#include "clock.h"
#include "compare.h"
#include "cpu/tensor_map.h"
#include "random.h"
#include "shared_limits.h"
#include "tracker/explain.h"
#include "tracker/launch.h"
#include "tracker/lines.h"
#include "verdicts.h"

/* The record of accesses takes 2 to 12 times the memory of 4-byte elements. */
enum { MAX_WRITABLE_MIB = 256 };

/* These take some milliseconds. They are enough to show what alignment a kernel assumes, since it
 * does so at the first use of each array. */
enum { QUICK_ACCESSES = 1 << 20 };

static dc_status start_tracked(const dc_call *call)
{
    dc_encode_cpu_maps(call);
    track_launch(call, call->context);
    return DC_OK;
}

/* Returns false if the job has failed or was skipped. The launch stops itself after half of its
 * time, so that what it has found is not lost. */
static bool run_tracked(group *self, int index, tracked_launch *launch)
{
    const job *one = &self->all->jobs[index];
    if (!prepare_job(self, index))
        return false;
    launch->tested = one->tested;
    launch->arrays = self->data.arrays;
    launch->deadline = now() + self->all->options.timeout / 2;
    announce_launch(self, index);
    self->all->activity->is_tracking = true;
    const dc_status status = start_in_workspace(&self->space, one->id, start_tracked, launch);
    self->all->activity->is_tracking = false;
    return finish_launch(self, index, status);
}

/* A fault is explained once, however many variants and cases have it. */
static void fail_for_faults(const group *self, int index, uint64_t faults, const char *text)
{
    job *jobs = self->all->jobs;
    dc_message repeat = {0};
    for (const job *other = jobs; other < jobs + index && repeat.length == 0; other++)
        if (other->faults == faults && other->tested == jobs[index].tested)
            dc_append(&repeat, "it has the same fault as %s in the case %s, above", name_of(other),
                      case_of(other));
    jobs[index].faults = faults;
    fail_job(self->all, index, repeat.length > 0 ? repeat.text : text);
}

/* Fails the job if its last launch had a fault. */
static void fail_for_findings(const group *self, int index, const char *preface)
{
    dc_message text = {0};
    dc_append(&text, "%s", preface);
    const uint64_t faults = explain_faults(self->data.tested->family, &text);
    if (faults)
        fail_for_faults(self, index, faults, text.text);
}

static void warn_of_limit(const group *self, int index, const tracked_launch *launch)
{
    const options *chosen = &self->all->options;
    dc_message limit = {0};
    if (launch->stop == AT_ACCESS_LIMIT)
        dc_append(&limit, "the limit is DC_TRACK, %g accesses", chosen->track);
    else if (launch->stop == AT_DEADLINE)
        dc_append(&limit, "the limit is half of DC_TIMEOUT, %g s", chosen->timeout / 2);
    else
        dc_append(&limit, "memory ran out");
    warn_of_job(self->all, index,
                "the case %s is too large to track to its end, so a race could be missed; %s; "
                "raise the limit, or add a smaller CHECK_CASE",
                case_of(&self->all->jobs[index]), limit.text);
}

/* Absent lanes */

/* Returns whether a launch in which absent lanes give this value ends with other outputs. */
static bool changes_outputs(group *self, int index, const outcome *usual, absent_value absent)
{
    tracked_launch launch = {.access_limit = (int64_t)self->all->options.track, .absent = absent};
    if (!run_tracked(self, index, &launch) || launch.stop != NOT_STOPPED)
        return launch.stop == AT_FAULT;
    for (int i = 0; i < self->data.count; i++)
        if (usual->arrays[i] && memcmp(usual->arrays[i], self->space.buffers[i].memory,
                                       self->data.arrays[i].bytes) != 0)
            return true;
    return false;
}

/* Read as any type, these include a large value, a negative one, a small one and a NaN. So a
 * maximum or a minimum cannot ignore them all. */
static const uint64_t absent_bits[] = {0x7676767676767676, 0xf6f6f6f6f6f6f6f6, 1, UINT64_MAX};

static const finding *find_dependence(group *self, int index, const finding *shuffles, int count,
                                      const outcome *usual)
{
    for (size_t i = 0; i < sizeof absent_bits / sizeof *absent_bits; i++) {
        if (!changes_outputs(self, index, usual, (absent_value){EVERY_SITE, absent_bits[i]}))
            continue;
        for (const finding *one = shuffles; one < shuffles + count - 1; one++)
            if (changes_outputs(self, index, usual,
                                (absent_value){one->first.site, absent_bits[i]}))
                return one;
        return &shuffles[count - 1];
    }
    return NULL;
}

/* A value from an absent lane is harmless if it is discarded, so other values are tried in its
 * place. A tracked launch is deterministic, unless the kernel keeps state between launches. */
static void check_absent_lanes(group *self, int index)
{
    finding shuffles[MAX_FINDINGS];
    int count = 0;
    for (int i = 0; i < findings.count; i++)
        if (findings.all[i].kind == ABSENT_LANE)
            shuffles[count++] = findings.all[i];

    outcome usual = {0};
    const finding *guilty = NULL;
    if (count > 0 && open_outcome(&self->data, &usual) == DC_OK) {
        for (int i = 0; i < self->data.count; i++)
            if (usual.arrays[i])
                memcpy(usual.arrays[i], self->space.buffers[i].memory, self->data.arrays[i].bytes);
        guilty = find_dependence(self, index, shuffles, count, &usual);
    }
    if (guilty && !changes_outputs(self, index, &usual, (absent_value){NO_SITE, 0})) {
        dc_message text = {0};
        explain_finding(guilty, self->data.tested->family, &text);
        fail_for_faults(self, index, signature_of(guilty), text.text);
    }
    close_outcome(&self->data, &usual);
}

/* Alignment */

/* Moves an array to the least aligned place that the variant accepts, of those aligned to at least
 * `least` bytes. Returns false if there is no memory. */
static bool misalign(group *self, int id, int array, size_t least)
{
    const buffer *one = &self->space.buffers[array];
    for (; least < WIDEST_VECTOR; least *= 2) {
        point_argument(&self->data, array, one->memory - one->shift + least);
        if (dc_family_can_run(self->data.tested->family, id, self->data.problem.args))
            break;
    }
    point_argument(&self->data, array, one->memory);
    const size_t shift = least < WIDEST_VECTOR ? least : 0;
    return shift == one->shift || shift_array(&self->space, array, shift) == DC_OK;
}

static const finding *find_misalignment(const workspace *space)
{
    for (const finding *one = findings.all; one < findings.all + findings.count; one++)
        if (one->kind == MISALIGNED && one->about && one->about->argument >= 0) {
            const size_t shift = space->buffers[one->about->argument].shift;
            if (shift > 0 && shift < (size_t)one->number)
                return one;
        }
    return NULL;
}

/* Launches the variant with some arrays no better aligned than its manifest demands. Returns those
 * for which that is too little. */
static uint64_t launch_misaligned(group *self, int index, uint64_t chosen)
{
    const job *one = &self->all->jobs[index];
    const array *arrays = self->data.arrays;
    uint64_t needy = 0;
    bool can_run = self->space.buffers || prepare_job(self, index), is_shifted = false;
    for (int i = 0; can_run && i < self->data.count; i++) {
        if (chosen & array_bit(i) && arrays[i].initial && arrays[i].bytes > 0)
            can_run = misalign(self, one->id, i, arrays[i].spec.alignment);
        is_shifted |= self->space.buffers[i].shift > 0;
    }
    while (can_run && is_shifted) {
        tracked_launch launch = {.access_limit = QUICK_ACCESSES, .absent = {NO_SITE, 0}};
        if (!run_tracked(self, index, &launch))
            break;
        const finding *wide = find_misalignment(&self->space);
        if (!wide) {
            fail_for_findings(self, index,
                              "if the arrays are aligned only as the manifest demands, ");
            break;
        }
        const char *name = wide->about->name;
        warn_of_job(self->all, index,
                    "%s must start at a multiple of %lld bytes for %s, so a slice such as %s[1:] "
                    "would fault; add ALIGNED(%s, %lld) to %s",
                    name, wide->number, line_of(wide->first.code), name, name, wide->number,
                    one->tested->manifest);
        needy |= array_bit(wide->about->argument);
        can_run = misalign(self, one->id, wide->about->argument, (size_t)wide->number);
    }
    close_workspace(&self->space);
    return needy;
}

/* With all its arrays misaligned, a kernel that tests its pointers takes its other path, in which
 * there may be races too. With one at a time, it shows whether it tests each that it should. */
static void check_alignment(group *self, int index, uint64_t wide_arrays)
{
    wide_arrays &= ~launch_misaligned(self, index, UINT64_MAX);
    for (; wide_arrays && !self->all->jobs[index].is_done; wide_arrays &= wide_arrays - 1)
        launch_misaligned(self, index, wide_arrays & -wide_arrays);
}

/* Clang does not say whether a struct that is copied is a vector, which must be aligned. */
static void question_struct_copies(const group *self, int index)
{
    for (const finding *one = findings.all; one < findings.all + findings.count; one++) {
        dc_message text = {0};
        if (one->excuse != EXCUSED_AS_STRUCT)
            continue;
        explain_finding(one, self->data.tested->family, &text);
        warn_of_job(self->all, index, "unless the type is a struct of your own, %s", text.text);
    }
}

/* The job */

static bool runs_kernel_on_cpu(const job *one)
{
    const dc_variant *variant = one->tested->family->built[one->id];
    return !is_candidate(one) && one->tested->tracked[one->id] &&
           (one->executor.backend == DC_EMULATE ||
            (one->executor.backend == DC_CPU && !variant->cpu_bodies[DC_ISA_portable].entry));
}

static bool fits_tracker(group *self, int index)
{
    size_t bytes = 0;
    for (int i = 0; i < self->data.count; i++)
        bytes += self->data.arrays[i].access == DC_IN ? 0 : self->data.arrays[i].bytes;
    if (bytes <= (size_t)MAX_WRITABLE_MIB << 20)
        return true;
    warn_of_job(self->all, index,
                "the case %s is too large to track, so races were not looked for; the limit is %d "
                "MiB of OUT, INOUT and SCRATCH; add a smaller CHECK_CASE",
                case_of(&self->all->jobs[index]), MAX_WRITABLE_MIB);
    return false;
}

/* The opposite order */

/* Returns false, and says why, only if the last launch's outputs differ from these. */
static bool has_outputs(group *self, const outcome *expected, dc_message *reason)
{
    outcome actual = {0};
    double error = 0;
    size_t compared = 0;
    const bool is_same =
        open_outcome(&self->data, &actual) != DC_OK ||
        collect_outputs(&self->space, &actual, reason) != DC_OK ||
        (validate_outputs(&self->data, &actual, expected, reason) &&
         compare_outcomes(&self->data, &actual, expected, &error, &compared, reason));
    close_outcome(&self->data, &actual);
    return is_same;
}

/* Atomics order threads only as they happen to come, so the opposite order is tried too. A block
 * that waits for an earlier one then waits long, so this launch has a tighter limit. */
static void check_reversed(group *self, int index, tracked_launch *first, const outcome *expected)
{
    tracked_launch launch = {.access_limit = 2 * first->accesses + QUICK_ACCESSES,
                             .absent = {NO_SITE, 0},
                             .is_reversed = true};
    if (!run_tracked(self, index, &launch))
        return;
    fail_for_findings(self, index, "");

    dc_message reason = {0}, ignored = {0}, text = {0};
    if (self->all->jobs[index].is_done || launch.stop != NOT_STOPPED || !expected ||
        *self->data.tested->racy || has_outputs(self, expected, &reason) ||
        !run_tracked(self, index, first) || !has_outputs(self, expected, &ignored))
        return;
    dc_append(
        &text,
        "the result depends on the order of the threads: in another order, %s; look for an "
        "atomicCAS that is not retried, an update that takes two atomics, or a read that does "
        "not wait for its value",
        reason.text);
    fail_job(self->all, index, text.text);
}

static void check_shared_memory(group *self, int index, const tracked_launch *launch)
{
    dc_message text = {0};
    if (!fits_shared_memory(self, index, launch, &text))
        fail_for_faults(self, index, hash_text(text.text), text.text);
}

bool track_again(group *self, int index)
{
    const job *one = &self->all->jobs[index];
    tracked_launch launch = {.access_limit = (int64_t)self->all->options.track,
                             .absent = {NO_SITE, 0}};
    dc_message preface = {0};
    describe_launch(self, &preface);
    if (one->was_tracked && fits_tracker(self, index) && run_tracked(self, index, &launch))
        fail_for_findings(self, index, preface.text);
    return !one->is_done;
}

void track_job(group *self, int index, const outcome *expected)
{
    job *one = &self->all->jobs[index];
    if (one->is_done || one->was_tracked || !runs_kernel_on_cpu(one))
        return;
    tracked_launch launch = {.access_limit = (int64_t)self->all->options.track,
                             .absent = {NO_SITE, 0}};
    one->was_tracked = launch.access_limit > 0;
    const bool has_run =
        one->was_tracked && fits_tracker(self, index) && run_tracked(self, index, &launch);
    if (has_run)
        fail_for_findings(self, index, "");
    if (!one->is_done)
        check_shared_memory(self, index, &launch);
    if (one->is_done || !has_run)
        return;

    question_struct_copies(self, index);
    if (launch.stop != NOT_STOPPED)
        warn_of_limit(self, index, &launch);
    else
        check_absent_lanes(self, index);
    if (!one->is_done &&
        (launch.may_depend_on_order || (launch.has_atomics && launch.accesses < QUICK_ACCESSES)))
        check_reversed(self, index, &launch, expected);
    if (!one->is_done)
        check_alignment(self, index, launch.wide_arrays);
}
