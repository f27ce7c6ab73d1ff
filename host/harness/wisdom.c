#include "wisdom.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "allocation.h"
#include "core/backend.h"
#include "core/error.h"
#include "core/lookup.h"
#include "core/resolve.h"
#include "diecast/generated/harness.h"
#include "facts.h"
#include "job.h"
#include "planning.h"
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

/* A search's winners are of use only in the file that the manifest's WISDOM names. That of an
 * installed family may be read-only. */
static dc_status find_path(const dc_tested_family *tested, char path[PATH_MAX])
{
    const char *named = getenv("DIECAST_WISDOM");
    char *own = fact_of(tested, "wisdom");
    const bool takes_own =
        tested->family->is_searched && !(named && *named) && own && access(own, W_OK) == 0;
    const bool has_path =
        takes_own ? snprintf(path, PATH_MAX, "%s", own) < PATH_MAX : dc_wisdom_path(path);
    free(own);
    if (has_path)
        return DC_OK;
    return dc_fail(DC_BAD_ARGUMENTS, "there is no place for wisdom; name a file in DIECAST_WISDOM");
}

static dc_status check_wisdom_file(const dc_tested_family *tested)
{
    char path[PATH_MAX];
    old_file old = {0};
    dc_status status = find_path(tested, path);
    if (status == DC_OK)
        status = open_old_file(&old, path);
    free(old.text);
    return status == DC_OK ? prepare_folder(path) : status;
}

dc_status check_wisdom_files(const plan *all)
{
    dc_status status = DC_OK;
    for (dc_tested_family *const *tested = dc_tested_families; status == DC_OK && *tested; tested++)
        if (is_family_selected(all, *tested))
            status = check_wisdom_file(*tested);
    return status;
}

static int find_case(const dc_tested_family *tested, const char *name)
{
    for (int c = 0; tested->cases[c].name; c++)
        if (strcasecmp(tested->cases[c].name, name) == 0 && tested->cases[c].is_timed)
            return c;
    return -1;
}

/* The answers that have just been decided. */
typedef struct {
    const plan *all;
    int first, end;
} update;

/* Returns the index of the first job that has this answer, or -1 if there is none. */
static int find_answer(const update *news, int64_t answer)
{
    const job *jobs = news->all->jobs;
    int low = news->first, high = news->end;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (dc_answer_of(jobs[middle].tested->family, jobs[middle].id) < answer)
            low = middle + 1;
        else
            high = middle;
    }
    return low < news->end && dc_answer_of(jobs[low].tested->family, jobs[low].id) == answer ? low
                                                                                             : -1;
}

/* Whether the manifest allows a combination, but the build has no variant with its values other
 * than those of SEARCH. */
static bool was_unselected(const dc_family *table, int64_t cell)
{
    int positions[table->axis_count + 1];
    for (int a = 0; a < table->axis_count; a++)
        positions[a] =
            table->is_searched && table->is_searched[a] ? DC_UNSET : dc_position_in(table, cell, a);
    return dc_is_allowed(table, cell) && !dc_family_built(table, dc_complete(table, positions));
}

/* The answer that a variant's name has, even if its TUNE values are no longer those of the
 * manifest. Returns -1 if there is none. */
static int64_t answer_in_name(const dc_family *table, const char *name)
{
    int64_t answer = 0;
    for (int a = 0; a < table->axis_count; a++) {
        const dc_family_axis *axis = &table->axes[a];
        int position = axis->kind == DC_TUNE ? 0 : DC_UNSET;
        for (const char *word = name; *word && position == DC_UNSET; word += *word == '+') {
            const size_t length = strcspn(word, "+");
            position = dc_position_of_value(axis, word, length);
            word += length;
        }
        if (position == DC_UNSET)
            return -1;
        answer += position * table->strides[a];
    }
    return answer;
}

/* A row is dropped if its variant has just failed, if its case has a new winner, or if its case no
 * longer exists. But a variant that VARIANTS left out was not timed, so its row is replaced only if
 * the winner beats the row's time. A search times every earlier winner that it may. */
static bool is_outdated(const update *news, const dc_wisdom_row *row)
{
    const plan *all = news->all;
    const dc_tested_family *tested = all->jobs[news->first].tested;
    const dc_family *table = table_of(tested);
    const int64_t cell = dc_cell_of_name(table, row->variant);
    const int first = find_answer(news, answer_in_name(table, row->variant));
    const int case_index = find_case(tested, row->case_name),
              end = first < 0 ? -1 : end_of(ANSWER, all, first);
    const job *winner = NULL;
    bool was_left_out = first >= 0 && cell >= 0 && was_unselected(table, cell), has_winner = false;
    for (int i = first; i < end; i++) {
        const job *one = &all->jobs[i];
        if (dc_cell_of(tested->family, one->id) == cell && one->verdict == FAILED &&
            !one->failed_with_group)
            return true;
        was_left_out &= dc_cell_of(tested->family, one->id) != cell;
        has_winner |= one->is_best;
        winner = one->is_best && one->case_index == case_index ? one : winner;
    }
    if (case_index < 0)
        return has_winner;
    return winner && (!was_left_out || 1e9 * winner->seconds < (double)row->nanoseconds);
}

static dc_status copy_line(FILE *file, const update *news, const char *line)
{
    char *copy = strdup(line);
    dc_wisdom_row row;
    if (!copy)
        return refuse_for_memory();
    if (!dc_wisdom_parse(copy, &row) || !dc_is_same_device(row.device, news->all->machine.device) ||
        strcasecmp(news->all->jobs[news->first].tested->family->name, row.family) != 0 ||
        !is_outdated(news, &row))
        (void)fprintf(file, "%s\n", line);
    free(copy);
    return DC_OK;
}

static void put_row(FILE *file, const plan *all, const job *one)
{
    const dc_family *family = one->tested->family;
    (void)fprintf(file, "%s %-32s %-8s %11s %10.0f %s %s %s\n", family->name, name_of(one),
                  case_of(one), dc_spell_size(&one->counts).text, 1e9 * one->seconds,
                  dc_hash_code(family, one->id, dc_table_of(one->executor.backend)).text,
                  dc_table_of(one->executor.backend)->compiler_of(family), all->machine.device);
}

/* A file keeps format 1 while it can, so that programs built with Diecast 0.1.0 can share it. */
static dc_status merge(FILE *file, const char *path, const void *context)
{
    const update *news = context;
    const job *jobs = news->all->jobs;
    old_file old = {0};
    dc_status status = open_old_file(&old, path);
    if (status != DC_OK)
        return status;
    int version = old.reader.version > 1 ? old.reader.version : 1;
    for (int i = news->first; i < news->end; i++)
        version = jobs[i].is_best && jobs[i].counts.rank > 1 ? DC_WISDOM_VERSION : version;

    /* The reader has replaced the end of each line up to the title with a 0. */
    for (const char *line = old.reader.start; line + (*line == '\n') < old.reader.rest;
         line += strlen(line) + 1)
        if (line[strspn(line, "\n \t")] == '#')
            (void)fprintf(file, "%s\n", line + (*line == '\n'));
    (void)fprintf(file, "%s %d\n", DC_WISDOM_TITLE, version);
    if (old.reader.line == 0)
        (void)fputs("# family, variant, case, size, nanoseconds, code, compiler, device\n", file);
    for (char *line; status == DC_OK && (line = dc_wisdom_next_line(&old.reader));)
        status = copy_line(file, news, line);
    free(old.text);

    for (int i = news->first; i < news->end; i++)
        if (jobs[i].is_best)
            put_row(file, news->all, &jobs[i]);
    if (status == DC_OK && ftell(file) > DC_WISDOM_MOST_BYTES)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s would have over %d MiB; name another file in "
                       "DIECAST_WISDOM",
                       path, DC_WISDOM_MOST_BYTES >> 20);
    return status;
}

dc_status store_wisdom(const plan *all, int first, int end)
{
    char path[PATH_MAX];
    if (first == end)
        return DC_OK;
    const dc_status status = find_path(all->jobs[first].tested, path);
    return status == DC_OK ? replace_file(path, merge, &(update){all, first, end}) : status;
}

static bool is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

/* For a family whose winners, which are stored in path, are not all in its table. */
static void explain_next_step(const dc_tested_family *tested, const char *path)
{
    const char *name = tested->family->name;
    char *own = fact_of(tested, "wisdom");
    if (!own)
        printf(
            "Note: programs cannot use the winners of %s yet. Add WISDOM(%s.wisdom) to %s, start "
            "that file empty, and run make dc-tune again; it will time nothing.\n",
            name, name, tested->manifest);
    else if (!is_same_file(own, path))
        printf(
            "Note: programs cannot use the winners of %s yet, because its WISDOM is %s. Run make "
            "dc-tune again with DIECAST_WISDOM set to that; it will time nothing.\n",
            name, own);
    else
        printf("Note: the next make builds the new winners into %s. Then run make dc-check, which "
               "also looks for races.\n",
               name);
    free(own);
}

void report_winners(const plan *all)
{
    char path[PATH_MAX], next[PATH_MAX];
    for (int first = 0, end = 0, count = 0; first < all->count; first = end) {
        bool is_incomplete = false;
        end = end_of(FAMILY, all, first);
        for (const job *one = all->jobs + first; one < all->jobs + end; one++) {
            count += one->is_best;
            is_incomplete |= one->is_best && is_candidate(one);
        }
        if (find_path(all->jobs[first].tested, path) != DC_OK)
            return;
        if (is_incomplete || end == all->count || find_path(all->jobs[end].tested, next) != DC_OK ||
            strcmp(path, next) != 0) {
            printf("Stored %d winner%s in %s\n", count, count == 1 ? "" : "s", path);
            count = 0;
        }
        if (is_incomplete)
            explain_next_step(all->jobs[first].tested, path);
    }
}

/* text is freed, and may be NULL. Without memory for them, its rows are left out. */
static int add_stored_winners(const plan *all, const dc_family *table, char *text, int64_t **cells,
                              int count)
{
    enum { MIN_ROW_LENGTH = 15 };
    dc_wisdom_reader reader;
    dc_wisdom_row row;
    int64_t *more =
        text ? realloc(*cells, ((size_t)count + strlen(text) / MIN_ROW_LENGTH + 1) * sizeof *more)
             : NULL;
    const bool is_wisdom = more && dc_wisdom_start(&reader, text, &(dc_message){0});
    *cells = more ? more : *cells;
    for (char *line; is_wisdom && (line = dc_wisdom_next_line(&reader));)
        if (dc_wisdom_parse(line, &row) && strcasecmp(row.family, table->name) == 0 &&
            dc_is_same_device(row.device, all->machine.device))
            count += (more[count] = dc_cell_of_name(table, row.variant)) >= 0;
    free(text);
    return count;
}

int list_stored_winners(const plan *all, const dc_family *table, int64_t **cells)
{
    const char *own = table->built_in_wisdom;
    char path[PATH_MAX];
    char *text = dc_wisdom_path(path) ? dc_wisdom_load(path, &(dc_message){0}) : NULL;
    *cells = NULL;
    const int count = add_stored_winners(all, table, text, cells, 0);
    return add_stored_winners(all, table, own ? strdup(own) : NULL, cells, count);
}
