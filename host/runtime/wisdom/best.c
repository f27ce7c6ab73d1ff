/* NAME_best: chooses among TUNE siblings, by wisdom where there is some. It may be called before
 * every launch, so each search is remembered. Whether a variant can run depends on more than the
 * size, so that is asked every time. */
#include <string.h>
#include <strings.h>

#include "core/blank_call.h"
#include "core/call.h"
#include "core/lookup.h"
#include "core/settings.h"
#include "wisdom/hash.h"
#include "wisdom/rows.h"

typedef struct {
    dc_call call; /* as the last sibling that was tried left it */
    dc_wisdom *known;
    int asked;
    int64_t answer;
    dc_size size;
    bool is_traced; /* then nothing is recalled, so that every step is explained */
} choice;

static dc_status note_size(const dc_call *call)
{
    dc_get_size(call, call->context);
    return DC_OK;
}

static dc_status note_size_and_check(const dc_call *call)
{
    dc_get_size(call, call->context);
    return dc_check_device(call);
}

/* Once a binder has run, the back end has been chosen. */
static bool binds(choice *self, int id, dc_status (*action)(const dc_call *))
{
    const dc_variant *variant = self->call.family->built[id];
    self->call.id = id;
    self->call.action = action;
    self->call.skips_checks = action == note_size;
    if (variant && self->call.parameters)
        return variant->bind(&self->call) == DC_OK;
    return (variant || self->is_traced) && dc_bind(&self->call) == DC_OK;
}

/* The next built sibling after id, or 0. */
static int next_sibling(const choice *self, int id)
{
    const dc_family *family = self->call.family;
    const uint64_t hash = dc_mix_hash(dc_mix_hash(~0ULL, (uint64_t)self->answer), (uint64_t)id);
    int next = 0;
    if (dc_recall(&self->known->memo, hash, &next) &&
        (!next || (next > id && dc_family_built(family, next) &&
                   dc_answer_of(family, next) == self->answer)))
        return next;
    for (next = id + 1; next < family->count; next++)
        if (family->built[next] && dc_answer_of(family, next) == self->answer)
            break;
    next %= family->count;
    dc_remember(&self->known->memo, hash, next);
    return next;
}

/* Binds the call to the variant that was asked for, or else to the first sibling that accepts
 * it and is no PEER. */
static bool bind_any_sibling(choice *self, dc_status (*action)(const dc_call *))
{
    if (binds(self, self->asked, action))
        return true;
    if (action == note_size_and_check)
        dc_trace(self->call.family, "passed over: %s", dc_error());
    for (int id = 0; (id = next_sibling(self, id));)
        if (id != self->asked && !dc_is_peer(self->call.family, id) && binds(self, id, action))
            return true;
    return false;
}

static void trace_ignored(const dc_family *family, const dc_wisdom_entry *entry, const char *reason,
                          const char *detail)
{
    dc_trace(family, "%s:%d: ignored %s: %s%.1000s", entry->source, entry->row.line,
             dc_family_name(family, entry->id), reason, detail);
}

/* Whether a row was measured on this code and device. */
static bool is_valid(const dc_wisdom_entry *entry, const dc_call *call, const char *device)
{
    const dc_family *family = call->family;
    const dc_wisdom_row *row = &entry->row;
    if (!dc_is_same_device(row->device, device))
        trace_ignored(family, entry, "it is for another device, ", row->device);
    else if (!family->built[entry->id])
        trace_ignored(family, entry, "it is not built", "");
    else if (dc_is_peer(family, entry->id))
        trace_ignored(family, entry, "it is a PEER", "");
    else if (strcasecmp(row->compiler, call->backend->compiler_of(family)) != 0)
        trace_ignored(family, entry, "it is for another compiler, ", row->compiler);
    else if (strcasecmp(row->hash, dc_hash_code(family, entry->id, call->backend).text) != 0)
        trace_ignored(family, entry, "its code has changed; run make dc-tune again", "");
    else
        return true;
    return false;
}

/* Of two rows that are equally near, the earlier counts as nearer. */
static bool is_nearer(const choice *self, const dc_wisdom_entry *a, const dc_wisdom_entry *b)
{
    const double of_a = dc_size_ratio(&a->row.size, &self->size);
    const double of_b = dc_size_ratio(&b->row.size, &self->size);
    return of_a < of_b || (of_a == of_b && a < b);
}

static const dc_wisdom_entry *find_next_entry(const choice *self, const dc_wisdom_entry *last)
{
    const dc_wisdom *known = self->known;
    const dc_wisdom_entry *nearest = NULL;
    char device[DC_DEVICE_SIZE];
    if (self->call.backend->identify_device(device) != DC_OK)
        return NULL;
    for (const dc_wisdom_entry *entry = known->entries + dc_first_entry_of(known, self->answer);
         entry < known->entries + known->count && entry->answer == self->answer; entry++)
        if ((!last || is_nearer(self, last, entry)) &&
            (!nearest || is_nearer(self, entry, nearest)) && is_valid(entry, &self->call, device))
            nearest = entry;
    return nearest;
}

/* The nearest valid row after last, which is NULL at first. hash is that of the problem. */
static const dc_wisdom_entry *next_entry(const choice *self, uint64_t hash,
                                         const dc_wisdom_entry *last)
{
    dc_wisdom *known = self->known;
    int place = 0; /* an index plus 1, or 0 for none */
    hash = dc_mix_hash(hash, (uintptr_t)last);
    if (!self->is_traced && dc_recall(&known->memo, hash, &place) && place <= known->count &&
        (!place || known->entries[place - 1].answer == self->answer))
        return place ? &known->entries[place - 1] : NULL;
    const dc_wisdom_entry *next = find_next_entry(self, last);
    dc_remember(&known->memo, hash, next ? (int)(next - known->entries) + 1 : 0);
    return next;
}

static const dc_wisdom_entry *nearest_entry_that_runs(choice *self)
{
    if (self->known->count == 0 || !bind_any_sibling(self, note_size) ||
        self->call.backend->number_device(&self->call.device) != DC_OK)
        return NULL;
    self->call.knows_device = true;
    uint64_t hash = dc_mix_hash(1, (uint64_t)self->answer);
    hash = dc_mix_hash(hash, (uint64_t)self->call.device << 8 | self->call.where.backend);
    for (int i = 0; i < self->size.rank; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &self->size.counts[i], sizeof bits);
        hash = dc_mix_hash(hash, bits);
    }

    const dc_wisdom_entry *entry = NULL;
    while ((entry = next_entry(self, hash, entry)) && !binds(self, entry->id, dc_check_device))
        if (self->is_traced)
            trace_ignored(self->call.family, entry, "it cannot run these arguments: ", dc_error());
    return entry;
}

static void trace_choice(const choice *self, const dc_wisdom_entry *entry)
{
    const dc_family *family = self->call.family;
    const char *name = family->names[self->call.id];
    if (entry)
        dc_trace(family, "chose %s for size %s: it won the case %s, of size %s (%s:%d)", name,
                 dc_spell_size(&self->size).text, entry->row.case_name,
                 dc_spell_size(&entry->row.size).text, entry->source, entry->row.line);
    else
        dc_trace(family, "chose %s for size %s: %s, and no wisdom applies (the file is %s)", name,
                 dc_spell_size(&self->size).text,
                 self->call.id == self->asked ? "it was asked for"
                                              : "it is the first sibling that can run",
                 *self->known->path ? self->known->path : "not set");
}

/* If no sibling can run, returns id itself, whose launch will give the reason. */
int dc_family_best(const dc_family *family, int id, const void *args)
{
    if (id <= 0 || id >= family->count || dc_read_settings() != DC_OK)
        return id;
    choice self;
    self.is_traced = dc_get_settings()->trace;
    self.call = dc_blank_call;
    self.call.family = family;
    self.call.args = args;
    self.call.context = &self.size;
    self.call.is_quiet = !self.is_traced;
    self.known = dc_wisdom_of(family);
    self.asked = id;
    self.answer = dc_answer_of(family, id);
    if (!self.known)
        return id;

    const dc_wisdom_entry *entry = nearest_entry_that_runs(&self);
    if (!entry && !bind_any_sibling(&self, note_size_and_check)) {
        dc_trace(family, "kept %s: no sibling can run these arguments", dc_family_name(family, id));
        return id;
    }
    if (self.is_traced)
        trace_choice(&self, entry);
    return self.call.id;
}
