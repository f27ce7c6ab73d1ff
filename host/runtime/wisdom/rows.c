#include "wisdom/rows.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/lock.h"
#include "core/lookup.h"
#include "core/settings.h"

void dc_trace(const dc_family *family, const char *format, ...)
{
    if (!dc_get_settings()->trace)
        return;
    char text[DC_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    (void)fprintf(stderr, "diecast: %s: %s\n", family->name, text);
}

/* Without memory for it, a row is as good as absent. */
static void add_entry(dc_wisdom *known, dc_wisdom_entry next)
{
    if (known->count == known->capacity) {
        dc_wisdom_entry *more =
            realloc(known->entries, (2 * (size_t)known->count + 16) * sizeof *more);
        if (!more)
            return;
        known->entries = more;
        known->capacity = 2 * known->count + 16;
    }
    next.order = known->count;
    known->entries[known->count++] = next;
}

static void add_line(dc_wisdom *known, const dc_family *family, char *line, dc_wisdom_entry next)
{
    if (!dc_wisdom_parse(line, &next.row)) {
        dc_trace(family, "%s:%d: ignored: the row is damaged", next.source, next.row.line);
    } else if (strcasecmp(next.row.family, family->name) == 0) {
        const int64_t cell = dc_cell_of_name(family, next.row.variant);
        next.id = dc_id_in(family, cell);
        next.answer = next.id ? dc_answer_of(family, next.id) : 0;
        if (next.id)
            add_entry(known, next);
        else if (cell >= 0 && dc_is_allowed(family, cell))
            dc_trace(
                family,
                "%s:%d: ignored: %.200s is not in the table; name this file in WISDOM, and rebuild",
                next.source, next.row.line, next.row.variant);
        else
            dc_trace(family, "%s:%d: ignored: the manifest has no variant %.200s", next.source,
                     next.row.line, next.row.variant);
    }
}

/* text is NULL if there is a problem already. */
static void add_text(dc_wisdom *known, const dc_family *family, const char *source, char *text,
                     dc_message *problem)
{
    dc_wisdom_reader reader;
    if (!text || !dc_wisdom_start(&reader, text, problem)) {
        dc_trace(family, "%s: ignored: %s", source, problem->text);
        return;
    }
    for (char *line; (line = dc_wisdom_next_line(&reader));)
        if (!dc_wisdom_is_remark(line))
            add_line(known, family, line,
                     (dc_wisdom_entry){.row.line = reader.line, .source = source});
}

static int compare_entries(const void *first, const void *second)
{
    const dc_wisdom_entry *a = first, *b = second;
    return a->answer != b->answer ? (a->answer > b->answer) - (a->answer < b->answer)
                                  : a->order - b->order;
}

static dc_wisdom *read_wisdom(const dc_family *family)
{
    dc_wisdom *known = calloc(1, sizeof *known);
    if (!known)
        return NULL;
    if (dc_wisdom_path(known->path)) {
        dc_message problem = {0};
        known->texts[0] = dc_wisdom_load(known->path, &problem);
        add_text(known, family, known->path, known->texts[0], &problem);
    }
    if (family->built_in_wisdom) {
        known->texts[1] = strdup(family->built_in_wisdom);
        add_text(known, family, "WISDOM", known->texts[1], &(dc_message){0});
    }
    if (known->count > 0)
        qsort(known->entries, (size_t)known->count, sizeof *known->entries, compare_entries);
    return known;
}

DC_DEFINE_LOCK(lock);

dc_wisdom *dc_wisdom_of(const dc_family *family)
{
    if (!*family->wisdom) {
        dc_acquire(&lock);
        if (!*family->wisdom)
            *family->wisdom = read_wisdom(family);
        dc_release(&lock);
    }
    return *family->wisdom;
}

int dc_first_entry_of(const dc_wisdom *known, int64_t answer)
{
    int low = 0, high = known->count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (known->entries[middle].answer < answer)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
