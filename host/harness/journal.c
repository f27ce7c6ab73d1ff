#include "journal.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/lookup.h"
#include "core/resolve.h"
#include "facts.h"
#include "random.h"
#include "trial.h"
#include "wisdom/file.h"
#include "wisdom/hash.h"

/* This changes whenever the rows do. It is part of the context, so old journals are just not
 * found. */
enum { JOURNAL_VERSION = 2 };

/* The numbers of a row, after its variant and verdict: X(member of job, type). */
/* clang-format off */
#define NUMBERS(X)                                                                                \
    X(seconds, double) X(screened_seconds, double) X(timed_launches, int) X(relative_iqr, double) \
    X(error, double) X(size, double) X(work, double) X(bytes, double) X(is_finalist, bool)        \
    X(was_unavailable, bool) X(differed_from_siblings, bool) X(is_trusted, bool)                  \
    X(has_no_output, bool) X(has_doubtful_scalar, bool) X(vacuity, vacuity) X(electorate, int)   \
    X(failed_check_cases, int) X(has_no_code, bool)
/* clang-format on */

#define TITLE(member, type) #member "\t"
static const char titles[] = "#variant\tverdict\tmessage\t" NUMBERS(
    TITLE) "counts\tvacuous_output\tequal_input\twarnings\tcode\tvalues\n";
static const char search_time_mark[] = "#seconds_searched\t";

static dc_status find_context(const plan *all, const job *one, uint64_t *context)
{
    const dc_family *family = one->tested->family;
    const options *chosen = &all->options;
    const char *trusted = one->tested->cases[one->case_index].trusted;
    dc_message text = {0};
    dc_append(&text, "%d %" PRIx64 " %" PRIx64 " %" PRIu64 " %a %a %d %d %d %s", JOURNAL_VERSION,
              hash_family(one->tested), hash_values(family, dc_cell_of(family, one->id), false),
              chosen->seed, chosen->timeout, chosen->track, is_timed(all, one), all->machine.driver,
              all->machine.has_gpu ? 0 : all->machine.threads, all->machine.device);
    dc_append(&text, " %s %s", case_of(one), trusted ? trusted : "");

    dc_problem problem;
    const dc_status status = set_up_problem(&problem, one, one->executor.backend);
    if (status == DC_OK)
        *context = hash_bytes(hash_text(text.text), problem.args, one->tested->args_size);
    for (int i = 0; status == DC_OK && i < one->tested->array_count; i++)
        *context = random_bits(*context, problem.specs[i].is_absent) | 1;
    free_problem(&problem);
    return status;
}

void get_journal_path(const plan *all, const job *one, char path[PATH_MAX])
{
    (void)snprintf(path, PATH_MAX, "%s/%.100s.%.100s.%016" PRIx64 ".tsv", all->options.journals,
                   one->tested->family->name, case_of(one), one->context);
}

dc_status assign_journals(plan *all)
{
    for (int first = 0, end = 0; all->options.journals && first < all->count; first = end) {
        char path[PATH_MAX];
        uint64_t context = 0;
        if (find_context(all, &all->jobs[first], &context) != DC_OK)
            return DC_OUT_OF_MEMORY;
        end = end_of(GROUP, all, first);
        for (int i = first; i < end; i++)
            all->jobs[i].context = context;
        get_journal_path(all, &all->jobs[first], path);
        if (all->options.retunes)
            unlink(path);
    }
    for (int first = 0, end = 0; first < all->count; first = end) {
        uint64_t hash = 0;
        end = end_of(ANSWER, all, first);
        for (int i = first; i < end; i = end_of(GROUP, all, i))
            hash = is_timed(all, &all->jobs[i]) ? hash : random_bits(hash, all->jobs[i].context);
        for (int i = first; i < end; i++)
            all->jobs[i].check_cases = (int)(hash & INT32_MAX) | 1;
    }
    return DC_OK;
}

/* Writing */

/* One write, so that runs which share a journal do not mix their rows. A result that cannot be kept
 * is only measured again. */
static void append_line(const plan *all, const job *one, const char *line)
{
    char path[PATH_MAX];
    struct stat facts;
    get_journal_path(all, one, path);
    const int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (file >= 0 && fstat(file, &facts) == 0 &&
        (facts.st_size > 0 || write(file, titles, strlen(titles)) > 0))
        (void)!write(file, line, strlen(line));
    if (file >= 0)
        close(file);
}

/* A line end is kept as a vertical tab. */
static void put_text(FILE *row, const char *text)
{
    for (; text && *text; text++)
        (void)fputc(*text == '\n' ? '\v' : (unsigned char)*text < ' ' ? ' ' : *text, row);
    (void)fputc('\t', row);
}

static dc_hash code_of(const job *one)
{
    const dc_family *family = one->tested->family;
    return family->built[one->id]
               ? dc_hash_code(family, one->id, dc_table_of(one->executor.backend))
               : (dc_hash){""};
}

void write_to_journal(const plan *all, int index)
{
    const job *one = &all->jobs[index];
    const dc_family *family = one->tested->family;
    char *line = NULL;
    size_t length = 0;
    if (!one->context || one->failed_with_group || (one->verdict == FAILED && one->may_not_recur))
        return;
    FILE *row = open_memstream(&line, &length);
    if (!row)
        return;
    put_text(row, name_of(one));
    put_text(row, verdict_name(one->verdict));
    put_text(row, all->messages[index]);
#define PUT(member, type) (void)fprintf(row, "%.17g\t", (double)one->member);
    NUMBERS(PUT)
    put_text(row, dc_spell_size(&one->counts).text);
    put_text(row, one->vacuous_output);
    put_text(row, one->equal_input);
    put_text(row, all->warnings[index]);
    put_text(row, code_of(one).text);
    (void)fprintf(row, "%016" PRIx64 "\n", hash_values(family, dc_cell_of(family, one->id), true));
    if (fclose(row) == 0)
        append_line(all, one, line);
    free(line);
}

void write_search_time(const plan *all, const job *one, double seconds)
{
    dc_message line = {0};
    dc_append(&line, "%s%.17g\n", search_time_mark, seconds);
    append_line(all, one, line.text);
}

/* Reading */

static char *next_text(char **rest)
{
    static char absent[1];
    char *text = *rest ? strsep(rest, "\t") : absent;
    for (char *mark = text; (mark = strchr(mark, '\v'));)
        *mark = '\n';
    return text;
}

static double next_number(char **rest, bool *is_sound)
{
    char *text = next_text(rest), *end = NULL;
    const double number = strtod(text, &end);
    *is_sound &= end > text && !*end && !(number < 0);
    return *is_sound ? number : 0;
}

/* The last field is a hash, so a row that was cut short is not accepted. */
static bool parse_row(journal_row *row, const dc_family *family, char *line)
{
    job *result = &row->result;
    *row = (journal_row){.cell = dc_cell_of_name(family, next_text(&line))};
    const char *verdict_text = next_text(&line);
    for (verdict kind = PASSED; kind <= FAILED; kind++)
        result->verdict = strcmp(verdict_text, verdict_name(kind)) == 0 ? kind : result->verdict;
    bool is_sound = row->cell >= 0 && result->verdict != PENDING;
    row->message = next_text(&line);
#define GET(member, type) result->member = (type)next_number(&line, &is_sound);
    NUMBERS(GET)
    (void)dc_read_size(next_text(&line), &result->counts);
    result->vacuous_output = next_text(&line);
    result->equal_input = next_text(&line);
    row->warnings = next_text(&line);
    row->code = next_text(&line);
    const size_t warned = strlen(row->warnings);
    return is_sound && (!warned || (warned < MESSAGE_SIZE && row->warnings[warned - 1] == '\n')) &&
           strtoull(next_text(&line), NULL, 16) == hash_values(family, row->cell, true) && !line;
}

static int compare_cells(const void *first, const void *second)
{
    const journal_row *a = first, *b = second;
    return (a->cell > b->cell) - (a->cell < b->cell);
}

/* The messages point into one text, and so are in the order of the file. */
static int compare_rows(const void *first, const void *second)
{
    const journal_row *a = first, *b = second;
    return a->cell != b->cell ? compare_cells(a, b)
                              : (a->message > b->message) - (a->message < b->message);
}

void read_journal(journal *self, const plan *all, const job *one)
{
    char path[PATH_MAX];
    *self = (journal){0};
    if (!one->context)
        return;
    get_journal_path(all, one, path);
    self->text = dc_wisdom_load(path, &(dc_message){0});
    size_t lines = 1;
    for (const char *end = self->text; end && (end = strchr(end, '\n')); end++)
        lines++;
    self->rows = self->text ? calloc(lines, sizeof *self->rows) : NULL;
    if (!self->rows)
        return;

    int count = 0;
    for (char *rest = self->text, *line; (line = strsep(&rest, "\n")) && rest;) {
        if (strncmp(line, search_time_mark, strlen(search_time_mark)) == 0)
            self->seconds_searched = strtod(line + strlen(search_time_mark), NULL);
        else if (parse_row(&self->rows[count], one->tested->family, line))
            count += !self->rows[count].result.failed_check_cases ||
                     self->rows[count].result.failed_check_cases == one->check_cases;
    }
    qsort(self->rows, (size_t)count, sizeof *self->rows, compare_rows);
    for (int i = 0; i < count; i++)
        if (i + 1 == count || self->rows[i + 1].cell != self->rows[i].cell)
            self->rows[self->count++] = self->rows[i];
}

void close_journal(journal *self)
{
    free(self->rows);
    free(self->text);
    *self = (journal){0};
}

const journal_row *find_row(const journal *self, int64_t cell)
{
    return self->count == 0 ? NULL
                            : bsearch(&(journal_row){.cell = cell}, self->rows, (size_t)self->count,
                                      sizeof *self->rows, compare_cells);
}

bool restore_job(plan *all, int index, const journal_row *row)
{
    job *one = &all->jobs[index];
    if (!row || one->is_done || strcmp(row->code, code_of(one).text) != 0)
        return false;
#define COPY(member, type) one->member = row->result.member;
    NUMBERS(COPY)
    one->verdict = row->result.verdict;
    one->counts = row->result.counts;
    one->vacuous_output = one->vacuity ? strdup(row->result.vacuous_output) : NULL;
    one->equal_input = one->vacuity ? strdup(row->result.equal_input) : NULL;
    one->is_done = true;
    (void)snprintf(all->messages[index], MESSAGE_SIZE, "%s", row->message);
    (void)snprintf(all->warnings[index], MESSAGE_SIZE, "%s", row->warnings);
    return true;
}
