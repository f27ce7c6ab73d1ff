#include "tracker/variables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "allocation.h"
#include "core/arrays.h"
#include "cpu/threads.h"

/* AddressSanitizer leaves no room for guards, but has red zones of at least this size. */
enum { RED_ZONE_BYTES = 1024, STATIC_SHARED_MARGIN = DC_TRACKED_SPACING - (48 << 10) };

static size_t margin_within(size_t guard) { return guard ? guard : RED_ZONE_BYTES; }

static bool is_racy(const dc_tested_family *tested, const char *name)
{
    const char *const *racy = tested->racy;
    while (*racy && strcmp(*racy, name) != 0)
        racy++;
    return *racy;
}

static void set_name(variable *about, const dc_tested_family *tested, const char *name)
{
    (void)snprintf(about->name, sizeof about->name, "%s", name);
    about->is_racy = is_racy(tested, name);
}

static void add_region(variable_list *list, variable *about, const void *start, size_t margin)
{
    if (about->kind == SHARED_MEMORY)
        list->shared[list->shared_count++] = make_region(about, start, margin);
    else
        list->global[list->global_count++] = make_region(about, start, margin);
}

/* Whether another array of the call has been given the same memory, under MAY_OVERLAP. */
static bool has_twin(const dc_call *call, const dc_array *given)
{
    for (const dc_array *other = call->arrays; other->name; other++)
        if (other != given && dc_array_pointer(other) == dc_array_pointer(given))
            return true;
    return false;
}

static void add_array(variable_list *list, const dc_tested_family *tested, const dc_call *call,
                      const array *own, int index)
{
    const dc_array *given = &call->arrays[index];
    variable *about = &list->all[list->count++];
    *about = (variable){.kind = given->access == DC_IN ? INPUT_MEMORY : GLOBAL_MEMORY,
                        .bytes = dc_array_bytes(given),
                        .element_size = given->element_size,
                        .rank = 1,
                        .dimensions = {(size_t)given->length},
                        .argument = index,
                        .layout = own->layout.rank > 0 ? &own->layout : NULL,
                        .is_gap = own->is_gap,
                        .starts_unwritten = !(given->access & DC_IN) && !has_twin(call, given),
                        .holds_scalars = own->spec.number.kind != DC_NOT_A_NUMBER &&
                                         (size_t)own->spec.number.size == given->element_size};
    set_name(about, tested, given->name);
    if (dc_array_pointer(given) && !(given->access == DC_IN && has_twin(call, given)))
        add_region(list, about, dc_array_pointer(given), margin_within(GUARD_BYTES));
}

/* Reads a line of m4/scripts/variables.awk. The line of a section's origin sets origins[section] to
 * the start of that section. */
static void add_static(variable_list *list, const dc_tested_family *tested,
                       const dc_tracked_code *code, char *line, const char **origins)
{
    const size_t section = strtoul(line, &line, 10) % DC_SECTION_COUNT;
    const size_t offset = strtoul(line, &line, 16), bytes = strtoul(line, &line, 0);
    if (!origins[section]) {
        origins[section] = (const char *)code->origins[section] - offset;
        return;
    }
    const bool is_shared = section == DC_SHARED_SECTION;
    variable *about = &list->all[list->count++];
    *about = (variable){.kind = is_shared ? SHARED_MEMORY : GLOBAL_MEMORY,
                        .bytes = bytes,
                        .element_size = bytes,
                        .argument = -1,
                        .starts_unwritten = is_shared};
    char *rest = NULL;
    const char *name = strtok_r(line, " ", &rest);
    set_name(about, tested, name ? name : "a variable");
    for (size_t count; about->rank < MAX_DIMENSIONS && (count = strtoul(rest, &rest, 10)) > 0;) {
        about->dimensions[about->rank++] = count;
        about->element_size /= count;
    }
    add_region(list, about, origins[section] + offset, is_shared ? STATIC_SHARED_MARGIN : 0);
}

bool list_variables(variable_list *list, const dc_call *call, const dc_tested_family *tested,
                    const array *arrays)
{
    const dc_tracked_code *code = tested->tracked[call->id];
    size_t most = (size_t)tested->array_count + 1 + MAX_OWN_REGIONS;
    for (const char *at = code->variables; *at; at++)
        most += *at == '\n';
    *list = (variable_list){calloc(most, sizeof(variable)), calloc(most, sizeof(region)),
                            .shared = calloc(most, sizeof(region))};
    char *text = strdup(code->variables), *rest = NULL;
    const bool has_memory = text && list->all && list->global && list->shared;
    if (has_memory) {
        list->all[list->count++] = (variable){.kind = SHARED_MEMORY,
                                              .element_size = 1,
                                              .rank = 1,
                                              .argument = -1,
                                              .is_dynamic = true,
                                              .starts_unwritten = true};
        add_region(list, list->all, NULL, margin_within(DC_SHARED_SLACK));
        for (int i = 0; i < tested->array_count; i++)
            add_array(list, tested, call, &arrays[i], i);
        const char *origins[DC_SECTION_COUNT] = {NULL};
        for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
            add_static(list, tested, code, line, origins);
    }
    free(text);
    return has_memory;
}

void add_own_memory(variable_list *list, const void *start, size_t bytes)
{
    list->global[list->global_count++] = (region){(uintptr_t)start, bytes, .kind = OWN_MEMORY};
}

void name_dynamic_shared(variable *about, const dc_tested_family *tested, const char *name,
                         size_t element_size, bool is_first)
{
    if (is_first) {
        set_name(about, tested, name);
        about->element_size = element_size;
    }
    about->is_racy |= is_racy(tested, name);
}

void free_variables(variable_list *list)
{
    free(list->all);
    free(list->global);
    free(list->shared);
    *list = (variable_list){0};
}
