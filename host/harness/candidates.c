#include "candidates.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "allocation.h"
#include "core/host_function.h"
#include "core/lookup.h"
#include "core/resolve.h"
#include "facts.h"
#include "random.h"
#include "replace.h"

/* For one family in one run. Memory is reserved for this many, but is used only as needed. */
enum { MAX_CANDIDATE_IDS = 1 << 20 };

/* A copy of a family with longer tables. Each process has its own count and built. */
typedef struct {
    dc_family family;   /* first, so that tested->family points to the whole */
    dc_variant **built; /* this and cells are the family's tables, without their const */
    int64_t *cells;
    dc_cpu_entry **references;
    char *names; /* of the candidates, each in name_size bytes */
    size_t name_size;
    int answer_start; /* the candidates of earlier answers come before this id */
    char folder[PATH_MAX - 32];
} extended_family;

static extended_family *extension_of(const dc_tested_family *tested)
{
    return (extended_family *)tested->family;
}

static size_t longest_name(const dc_family *family)
{
    size_t total = 1;
    for (const dc_family_axis *axis = family->axes; axis->name; axis++) {
        size_t longest = 0;
        for (int i = 0; i < axis->size; i++)
            longest =
                strlen(axis->values[i].name) > longest ? strlen(axis->values[i].name) : longest;
        total += longest + 1;
    }
    return total < DC_NAME_SIZE ? total : DC_NAME_SIZE;
}

static const char *first_digest(const dc_family *table, dc_backend backend)
{
    const char *digest = NULL;
    for (int id = 1; id < table->count && !digest; id++)
        if (table->built[id] && !dc_is_host_function(table->built[id]))
            digest = dc_table_of(backend)->digest_of(table->built[id]);
    return digest;
}

/* The folder's name includes a built kernel's digest, so an edit to a header that includes.awk has
 * missed still gives a new folder. */
static void name_folder(extended_family *self, const plan *all, const dc_tested_family *tested)
{
    const dc_family *table = tested->family;
    const char *digest = first_digest(table, all->machine.backend);
    const uint64_t hash = hash_bytes(random_bits(hash_family(tested), all->machine.backend), digest,
                                     digest ? DC_DIGEST_SIZE : 0);
    (void)snprintf(self->folder, sizeof self->folder, "%s/%.100s.%016" PRIx64,
                   all->options.journals, table->name, hash);
}

dc_status allow_candidates(const plan *all, const dc_tested_family *tested)
{
    const dc_family *table = tested->family;
    const size_t capacity = (size_t)table->count + MAX_CANDIDATE_IDS;
    extended_family *self = calloc(1, sizeof *self);
    if (!self)
        return refuse_for_memory();
    dc_tested_family *changed = (dc_tested_family *)tested;
    name_folder(self, all, tested);
    self->family = *table;
    self->answer_start = table->count;
    self->name_size = longest_name(table);
    self->names = share_memory(MAX_CANDIDATE_IDS * self->name_size);
    self->references = share_memory(capacity * sizeof *self->references);
    self->family.built = self->built = calloc(capacity, sizeof(dc_variant *));
    self->family.cells = self->cells = share_memory(capacity * sizeof *self->cells);
    self->family.names = share_memory(capacity * sizeof *self->family.names);
    changed->table = table;
    changed->family = &self->family;
    if (!self->names || !self->references || !self->built || !self->cells || !self->family.names)
        return refuse_for_memory();

    for (int id = 0; id < table->count; id++) {
        self->built[id] = table->built[id];
        self->cells[id] = dc_cell_of(table, id);
        self->family.names[id] = table->names[id];
        self->references[id] = tested->references ? tested->references[id] : NULL;
    }
    changed->references = tested->references ? self->references : NULL;
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/any", self->folder);
    return prepare_folder(path);
}

dc_status identify_cell(const dc_tested_family *tested, int64_t cell, int sibling, int *id)
{
    *id = dc_id_in(table_of(tested), cell);
    if (dc_family_built(table_of(tested), *id))
        return DC_OK;
    extended_family *self = extension_of(tested);
    for (*id = self->answer_start; *id < self->family.count; ++*id)
        if (self->cells[*id] == cell)
            return DC_OK;
    if (*id - tested->table->count == MAX_CANDIDATE_IDS)
        return dc_fail(DC_OUT_OF_MEMORY, "%s has had %d candidates; run dc-tune again to go on",
                       self->family.name, MAX_CANDIDATE_IDS);

    char name[DC_NAME_SIZE],
        *copy = self->names + (size_t)(*id - tested->table->count) * self->name_size;
    dc_spell_cell(tested->table, cell, name);
    self->family.names[*id] = memcpy(copy, name, strlen(name) + 1);
    self->cells[*id] = cell;
    self->references[*id] = self->references[sibling];
    self->family.count++;
    return DC_OK;
}

void get_library_path(const dc_tested_family *tested, int id, char path[PATH_MAX])
{
    const extended_family *self = extension_of(tested);
    (void)snprintf(path, PATH_MAX, "%s/%016" PRIx64 ".so", self->folder,
                   hash_values(tested->table, self->cells[id], true));
}

dc_status load_candidate(const dc_tested_family *tested, int id)
{
    if (id < table_of(tested)->count || extension_of(tested)->built[id])
        return DC_OK;
    extended_family *self = extension_of(tested);
    char path[PATH_MAX];
    self->family.count = id < self->family.count ? self->family.count : id + 1;
    get_library_path(tested, id, path);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const dc_family *const *own = library ? dlsym(library, "dc_candidate") : NULL;
    if (!own) {
        dc_fail(DC_NO_CODE, "its library cannot be loaded: %s", dlerror());
        unlink(path);
        return DC_NO_CODE;
    }
    self->built[id] = (*own)->built[1];
    return DC_OK;
}

void discard_candidates(const dc_tested_family *tested)
{
    extended_family *self = tested->table ? extension_of(tested) : NULL;
    for (; self && self->answer_start < self->family.count; self->answer_start++) {
        char path[PATH_MAX];
        get_library_path(tested, self->answer_start, path);
        if (!self->built[self->answer_start])
            unlink(path);
    }
}
