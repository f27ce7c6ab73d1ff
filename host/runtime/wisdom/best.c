/* NAME_best: chooses among TUNE siblings, by wisdom where there is some. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/call.h"
#include "core/lock.h"
#include "core/lookup.h"
#include "core/settings.h"
#include "wisdom/file.h"
#include "wisdom/hash.h"

typedef struct {
    dc_wisdom_row row;
    const char *source;
    int id, answer, order;
} entry;

/* A family's rows, sorted by answer; within one, the file's come before those compiled in. It is
 * read once and kept, with the texts that the rows point into. */
typedef struct dc_wisdom {
    entry *entries;
    int count, capacity;
    char *texts[2];
    char path[PATH_MAX];
} wisdom;

DC_PRINTF(2, 3) static void trace(const dc_family *family, const char *format, ...)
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
static void add_entry(wisdom *known, entry next)
{
    if (known->count == known->capacity) {
        entry *more = realloc(known->entries, (2 * (size_t)known->count + 16) * sizeof *more);
        if (!more)
            return;
        known->entries = more;
        known->capacity = 2 * known->count + 16;
    }
    next.order = known->count;
    known->entries[known->count++] = next;
}

static void add_line(wisdom *known, const dc_family *family, char *line, entry next)
{
    if (!dc_wisdom_parse(line, &next.row)) {
        trace(family, "%s:%d: ignored: the row is damaged", next.source, next.row.line);
    } else if (strcasecmp(next.row.family, family->name) == 0) {
        next.id = dc_id_of_name(family, next.row.variant);
        next.answer = next.id ? dc_answer_of(family, next.id) : 0;
        if (next.id)
            add_entry(known, next);
        else
            trace(family, "%s:%d: ignored: the manifest has no variant %.200s", next.source,
                  next.row.line, next.row.variant);
    }
}

/* text is NULL if there is a problem already. */
static void add_text(wisdom *known, const dc_family *family, const char *source, char *text,
                     dc_message *problem)
{
    dc_wisdom_reader reader;
    if (!text || !dc_wisdom_start(&reader, text, problem)) {
        trace(family, "%s: ignored: %s", source, problem->text);
        return;
    }
    for (char *line; (line = dc_wisdom_next_line(&reader));)
        if (!dc_wisdom_is_remark(line))
            add_line(known, family, line, (entry){.row.line = reader.line, .source = source});
}

static int compare_entries(const void *first, const void *second)
{
    const entry *a = first, *b = second;
    return a->answer != b->answer ? a->answer - b->answer : a->order - b->order;
}

static wisdom *read_wisdom(const dc_family *family)
{
    wisdom *known = calloc(1, sizeof *known);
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

static const wisdom *wisdom_of(const dc_family *family)
{
    static const wisdom none;
    if (!*family->wisdom) {
        dc_acquire(&lock);
        if (!*family->wisdom)
            *family->wisdom = read_wisdom(family);
        dc_release(&lock);
    }
    const wisdom *known = *family->wisdom;
    return known ? known : &none;
}

static int first_entry_of(const wisdom *known, int answer)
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

/* Whether a row was measured on this code and device, and can serve this call. */
static bool is_usable(const entry *candidate, const dc_call *call, const char *device)
{
    const dc_family *family = call->family;
    const dc_wisdom_row *row = &candidate->row;
    const char *compiler = call->backend->compiler_of(family);
    const char *reason = NULL, *detail = "";
    if (!dc_is_same_device(row->device, device)) {
        reason = "it is for another device, ";
        detail = row->device;
    } else if (!family->built[candidate->id]) {
        reason = "it is not built";
    } else if (strcasecmp(row->compiler, compiler) != 0) {
        reason = "it is for another compiler, ";
        detail = row->compiler;
    } else if (strcasecmp(row->hash, dc_hash_code(family, candidate->id, call->backend).text) !=
               0) {
        reason = "its code has changed; run make dc-tune again";
    } else if (candidate->id != call->id && !dc_family_can_run(family, candidate->id, call->args)) {
        reason = "it cannot run these arguments: ";
        detail = dc_error();
    }
    if (reason)
        trace(family, "%s:%d: ignored %s: %s%.1000s", candidate->source, row->line,
              family->names[candidate->id], reason, detail);
    return !reason;
}

/* How many times one size is the other. */
static double distance(double a, double b) { return a > b ? (a + 1) / (b + 1) : (b + 1) / (a + 1); }

static const entry *nearest_entry(const wisdom *known, const dc_call *call)
{
    const int answer = dc_answer_of(call->family, call->id), first = first_entry_of(known, answer);
    const entry *nearest = NULL;
    char device[DC_DEVICE_SIZE];
    if (first == known->count || call->backend->identify_device(device) != DC_OK)
        return NULL;
    for (int i = first; i < known->count && known->entries[i].answer == answer; i++) {
        const entry *candidate = &known->entries[i];
        const bool is_nearer = !nearest || distance((double)candidate->row.size, call->size) <
                                               distance((double)nearest->row.size, call->size);
        if (is_nearer && is_usable(candidate, call, device))
            nearest = candidate;
    }
    return nearest;
}

/* Binds the call to its own variant if that can run, or else to the first sibling that can. */
static bool bind_any_sibling(dc_call *call)
{
    const dc_family *family = call->family;
    const int asked = call->id, answer = dc_answer_of(family, asked);
    if (dc_bind(call) == DC_OK)
        return true;
    trace(family, "passed over: %s", dc_error());
    for (call->id = 1; call->id < family->count; call->id++)
        if (call->id != asked && family->built[call->id] &&
            dc_answer_of(family, call->id) == answer && dc_bind(call) == DC_OK)
            return true;
    return false;
}

/* If no sibling can run, returns id itself, whose launch will give the reason. */
int dc_family_best(const dc_family *family, int id, const void *args)
{
    dc_call call = {.family = family, .id = id, .args = args, .action = dc_check_device};
    if (id <= 0 || id >= family->count || dc_read_settings() != DC_OK)
        return id;
    if (!bind_any_sibling(&call)) {
        trace(family, "kept %s: no sibling can run these arguments", family->names[id]);
        return id;
    }

    const wisdom *known = wisdom_of(family);
    const entry *nearest = nearest_entry(known, &call);
    if (!nearest) {
        trace(family, "chose %s for size %.0f: %s, and no wisdom applies (the file is %s)",
              family->names[call.id], call.size,
              call.id == id ? "it was asked for" : "it is the first sibling that can run",
              *known->path ? known->path : "not set");
        return call.id;
    }
    trace(family, "chose %s for size %.0f: it won the case %s, of size %" PRId64 " (%s:%d)",
          family->names[nearest->id], call.size, nearest->row.case_name, nearest->row.size,
          nearest->source, nearest->row.line);
    return nearest->id;
}
