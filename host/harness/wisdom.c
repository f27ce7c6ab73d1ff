#include "wisdom.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "allocation.h"
#include "core/backend.h"
#include "core/error.h"
#include "core/lookup.h"
#include "core/resolve.h"
#include "diecast/generated/harness.h"
#include "job.h"
#include "replace.h"
#include "wisdom/file.h"
#include "wisdom/hash.h"

typedef struct {
    char *text;
    dc_wisdom_reader reader;
} old_file;

static dc_status open_old_file(old_file *old, const char *path)
{
    dc_message reason = {0};
    old->text = dc_wisdom_load(path, &reason);
    if (old->text && dc_wisdom_start(&old->reader, old->text, &reason))
        return DC_OK;
    free(old->text);
    old->text = NULL;
    dc_fail(DC_BAD_ARGUMENTS,
            "cannot update %s: %s; move it away, or name another file in DIECAST_WISDOM", path,
            reason.text);
    return DC_BAD_ARGUMENTS;
}

static dc_status find_path(char path[PATH_MAX])
{
    if (dc_wisdom_path(path))
        return DC_OK;
    return dc_fail(DC_BAD_ARGUMENTS, "there is no place for wisdom; name a file in DIECAST_WISDOM");
}

dc_status check_wisdom_file(void)
{
    char path[PATH_MAX];
    old_file old = {0};
    dc_status status = find_path(path);
    if (status == DC_OK)
        status = open_old_file(&old, path);
    free(old.text);
    return status == DC_OK ? prepare_folder(path) : status;
}

static int find_case(const dc_tested_family *tested, const char *name)
{
    for (int c = 0; tested->cases[c].name; c++)
        if (strcasecmp(tested->cases[c].name, name) == 0 && tested->cases[c].is_timed)
            return c;
    return -1;
}

static int index_of(const dc_tested_family *tested)
{
    int index = 0;
    while (dc_tested_families[index] != tested)
        index++;
    return index;
}

/* Returns the index of the first job that has this case and answer, or -1 if there is none. */
static int find_group(const plan *all, const dc_tested_family *tested, int case_index, int answer)
{
    int low = 0, high = all->count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        const job *one = &all->jobs[middle];
        const bool is_before = one->tested != tested ? index_of(one->tested) < index_of(tested)
                               : one->case_index != case_index
                                   ? one->case_index < case_index
                                   : dc_answer_of(tested->family, one->id) < answer;
        if (is_before)
            low = middle + 1;
        else
            high = middle;
    }
    const job *found = &all->jobs[low];
    const bool exists = low < all->count && found->tested == tested &&
                        found->case_index == case_index &&
                        dc_answer_of(tested->family, found->id) == answer;
    return exists ? low : -1;
}

/* A variant that is not built was not timed, so its row is replaced only if the winner beats the
 * row's time. */
static bool is_superseded(const job *winner, int id, const dc_wisdom_row *row)
{
    return winner->tested->family->built[id] || 1e9 * winner->seconds < (double)row->nanoseconds;
}

/* A row is dropped if its variant has just failed, if its case has a new winner, or if its case no
 * longer exists. */
static bool is_outdated(const plan *all, const dc_tested_family *tested, const dc_wisdom_row *row)
{
    const int id = dc_id_of_name(tested->family, row->variant);
    const int case_index = find_case(tested, row->case_name);
    for (int c = 0; id && tested->cases[c].name; c++) {
        const int first = find_group(all, tested, c, dc_answer_of(tested->family, id));
        for (int i = first, end = first < 0 ? -1 : end_of(GROUP, all, first); i < end; i++) {
            const job *one = &all->jobs[i];
            if (one->id == id && one->verdict == FAILED && !one->failed_with_group)
                return true;
            if (one->is_best &&
                (case_index < 0 || (c == case_index && is_superseded(one, id, row))))
                return true;
        }
    }
    return false;
}

static dc_status copy_line(FILE *file, const plan *all, const char *line)
{
    char *copy = strdup(line);
    dc_wisdom_row row;
    bool is_kept = true;
    if (!copy)
        return refuse_for_memory();
    if (dc_wisdom_parse(copy, &row) && dc_is_same_device(row.device, all->machine.device))
        for (const dc_tested_family *const *tested = dc_tested_families; *tested; tested++)
            if (strcasecmp((*tested)->family->name, row.family) == 0)
                is_kept = !is_outdated(all, *tested, &row);
    if (is_kept)
        (void)fprintf(file, "%s\n", line);
    free(copy);
    return DC_OK;
}

static void put_row(FILE *file, const plan *all, const job *one)
{
    const dc_family *family = one->tested->family;
    const double size = one->size > 0 ? fmin(one->size, 0x1p62) : 0;
    (void)fprintf(file, "%s %-32s %-8s %11.0f %10.0f %s %s %s\n", family->name, name_of(one),
                  case_of(one), size, 1e9 * one->seconds,
                  dc_hash_code(family, one->id, dc_table_of(one->executor.backend)).text,
                  dc_table_of(one->executor.backend)->compiler_of(family), all->machine.device);
}

static dc_status merge(FILE *file, const char *path, const void *context)
{
    const plan *all = context;
    old_file old = {0};
    dc_status status = open_old_file(&old, path);
    if (status != DC_OK)
        return status;

    /* The reader has replaced the end of each line up to the title with a 0. */
    for (const char *line = old.reader.start; line < old.reader.rest; line += strlen(line) + 1)
        if (line[strspn(line, "\n \t")] == '#')
            (void)fprintf(file, "%s\n", line + (*line == '\n'));
    (void)fprintf(file, "%s %d\n", DC_WISDOM_TITLE, DC_WISDOM_VERSION);
    if (old.reader.line == 0)
        (void)fputs("# family, variant, case, size, nanoseconds, code, compiler, device\n", file);
    for (char *line; status == DC_OK && (line = dc_wisdom_next_line(&old.reader));)
        status = copy_line(file, all, line);
    free(old.text);

    for (const job *one = all->jobs; one < all->jobs + all->count; one++)
        if (one->is_best)
            put_row(file, all, one);
    if (status == DC_OK && ftell(file) > DC_WISDOM_MOST_BYTES)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s would have over %d MiB; name another file in "
                       "DIECAST_WISDOM",
                       path, DC_WISDOM_MOST_BYTES >> 20);
    return status;
}

dc_status store_wisdom(const plan *all)
{
    char path[PATH_MAX];
    int count = 0;
    for (int i = 0; i < all->count; i++)
        count += all->jobs[i].is_best;
    if (all->count == 0)
        return DC_OK;

    dc_status status = find_path(path);
    if (status == DC_OK)
        status = replace_file(path, merge, all);
    if (status == DC_OK)
        printf("Stored %d winner%s in %s\n", count, count == 1 ? "" : "s", path);
    return status;
}

/* A row for a GPU can be checked without that GPU. A row for a CPU can be checked only on that CPU,
 * because its hash depends on the instruction set in use. */
static bool is_stale(const plan *all, const dc_family *family, const dc_wisdom_row *row)
{
    const int id = dc_id_of_name(family, row->variant);
    const bool is_from_nvcc = strncasecmp(row->compiler, "nvcc", 4) == 0;
    const dc_backend_table *backend = dc_table_of(is_from_nvcc ? DC_CUDA : DC_CPU);
    if (is_from_nvcc ? !family->has_cuda
                     : DC_SANITIZED || !dc_is_same_device(row->device, all->machine.device))
        return false;
    return !id || (family->built[id] &&
                   (strcasecmp(row->compiler, backend->compiler_of(family)) != 0 ||
                    strcasecmp(row->hash, dc_hash_code(family, id, backend).text) != 0));
}

void report_stale_wisdom(const plan *all, const dc_family *family)
{
    char *text = family->built_in_wisdom ? strdup(family->built_in_wisdom) : NULL;
    dc_wisdom_reader reader;
    dc_wisdom_row row;
    dc_message reason = {0};
    int count = 0;
    if (text && dc_wisdom_start(&reader, text, &reason))
        for (char *line; (line = dc_wisdom_next_line(&reader));)
            count += dc_wisdom_parse(line, &row) && strcasecmp(row.family, family->name) == 0 &&
                     is_stale(all, family, &row);
    if (count > 0)
        dc_append(&reason, "%d of its rows are for other code or another compiler", count);
    if (reason.length > 0 && all->options.goal != TUNE)
        printf("Note: the WISDOM of %s is ignored: %s; tune it again.\n", family->name,
               reason.text);
    free(text);
}
