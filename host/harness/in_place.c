#include "in_place.h"

#include <string.h>

#include "allocation.h"
#include "compare.h"
#include "gaps.h"
#include "tracking.h"
#include "verdicts.h"

static int index_of(const trial *data, const char *name)
{
    int index = 0;
    while (strcmp(data->arrays[index].name, name) != 0)
        index++;
    return index;
}

static bool could_be_same(const array *a, const array *b)
{
    if (a->bytes != b->bytes || a->element_size != b->element_size || !a->is_gap != !b->is_gap)
        return false;
    return !a->is_gap || memcmp(a->is_gap, b->is_gap, a->bytes / a->element_size) == 0;
}

/* The input's elements, between the output's gaps and guards. */
static unsigned char *make_contents(const array *input, const array *output)
{
    unsigned char *contents = allocate_guarded(output->bytes);
    if (contents) {
        memcpy(contents - GUARD_BYTES, output->initial - GUARD_BYTES,
               output->bytes + 2 * (size_t)GUARD_BYTES);
        fill_gaps(output, memcpy(contents, input->initial, input->bytes));
    }
    return contents;
}

static bool run_into(group *self, int index, outcome *result)
{
    if (!run_job(self, index))
        return false;
    dc_status status = open_outcome(&self->data, result);
    if (status == DC_OK)
        status = download_outputs(&self->space, result);
    if (status == DC_OK)
        sort_unordered(&self->data, result);
    result->is_of_same_job = true;
    return finish_launch(self, index, status);
}

/* The output starts as a copy of the input in both launches, so they must agree even on what the
 * kernel does not write. */
static bool check_pair(group *self, int index, int input, int output)
{
    const array *arrays = self->data.arrays;
    sharing *shared = &self->space.sharing;
    outcome apart = {0}, together = {0};
    dc_message reason = {0};
    *shared = (sharing){make_contents(&arrays[input], &arrays[output]), input, output, false};
    bool has_passed = finish_launch(self, index, shared->contents ? DC_OK : refuse_for_memory()) &&
                      run_into(self, index, &apart);
    shared->is_one_array = true;
    has_passed = has_passed && track_again(self, index) && run_into(self, index, &together);
    if (has_passed &&
        !compare_outcomes(&self->data, &together, &apart, &(double){0}, &(size_t){0}, &reason)) {
        dc_append(&reason, "; mend the kernel, or remove MAY_OVERLAP");
        fail_check(self, index, &reason);
        has_passed = false;
    }
    close_outcome(&self->data, &apart);
    close_outcome(&self->data, &together);
    free_guarded(shared->contents, arrays[output].bytes);
    *shared = (sharing){0};
    return has_passed;
}

bool check_in_place(group *self, int index)
{
    const trial *data = &self->data;
    for (const dc_overlap *pair = data->tested->family->overlaps; pair && pair->input; pair++) {
        const int input = index_of(data, pair->input), output = index_of(data, pair->output);
        if (!data->arrays[input].initial || !data->arrays[output].initial)
            continue;
        if (could_be_same(&data->arrays[input], &data->arrays[output])) {
            if (!check_pair(self, index, input, output))
                return false;
        } else if (data->arrays[input].element_size == data->arrays[output].element_size) {
            warn_of_job(self->all, index,
                        "the case %s gives %s and %s different lengths or strides, so it does not "
                        "check MAY_OVERLAP; give them the same",
                        case_of(&self->all->jobs[index]), pair->input, pair->output);
        }
    }
    return true;
}
