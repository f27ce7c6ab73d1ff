#include "core/lookup.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/conditions.h"

enum { VALUES_LISTED = 16 };

/* Kept apart from dc_error(), which other calls may overwrite before id 0 is launched. */
static _Thread_local struct {
    const dc_family *family;
    dc_message message;
} failed_lookup;

int dc_fail_lookup(const dc_family *family, const dc_message *message)
{
    dc_fail(DC_UNKNOWN_VARIANT, "%s: %s", family->name, message->text);
    failed_lookup.family = family;
    failed_lookup.message = *message;
    return 0;
}

static bool is_variant(const dc_family *family, int id) { return id > 0 && id < family->count; }

static bool is_old(const dc_family *family) { return family->abi_version < 2; }

static int64_t stride_of(const dc_family *family, int axis)
{
    return is_old(family) ? family->axes[axis].old_stride : family->strides[axis];
}

int64_t dc_cell_of(const dc_family *family, int id)
{
    if (is_old(family))
        return family->old_cells ? family->old_cells[id] : id - 1;
    return family->cells ? family->cells[id] : id - 1;
}

int64_t dc_cell_at(const dc_family *family, const int *positions)
{
    int64_t cell = 0;
    for (int a = 0; a < family->axis_count; a++)
        cell += positions[a] * stride_of(family, a);
    return cell;
}

int dc_position_in(const dc_family *family, int64_t cell, int axis)
{
    return (int)(cell / stride_of(family, axis) % family->axes[axis].size);
}

int dc_position_of(const dc_family *family, int id, const dc_family_axis *axis)
{
    return dc_position_in(family, dc_cell_of(family, id), (int)(axis - family->axes));
}

/* The first id whose cell is not before this one, or the count of ids. */
static int first_id_from(const dc_family *family, int64_t cell)
{
    int low = 1, high = family->count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (dc_cell_of(family, middle) < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int dc_id_in(const dc_family *family, int64_t cell)
{
    const int id = first_id_from(family, cell);
    return id < family->count && dc_cell_of(family, id) == cell ? id : 0;
}

void dc_spell_cell(const dc_family *family, int64_t cell, char name[DC_NAME_SIZE])
{
    char *end = name;
    for (int a = 0; a < family->axis_count && end < name + DC_NAME_SIZE - 1; a++) {
        const char *value = family->axes[a].values[dc_position_in(family, cell, a)].name;
        if (a > 0)
            *end++ = '+';
        const size_t length = strnlen(value, (size_t)(name + DC_NAME_SIZE - 1 - end));
        memcpy(end, value, length);
        end += length;
    }
    *end = '\0';
}

/* The positions are those of a cell that has no variant. */
static int refuse_positions(const dc_family *family, const int *positions)
{
    const int64_t cell = dc_cell_at(family, positions);
    const int unmet =
        is_old(family) ? -family->old_ids[cell] : dc_unmet_requirement(family, positions);
    char name[DC_NAME_SIZE];
    dc_message problem = {0};
    dc_spell_cell(family, cell, name);
    if (unmet)
        dc_append(&problem, "%s does not exist; choose values that meet REQUIRE(%s)", name,
                  family->requirements[unmet - 1]);
    else
        dc_append(&problem,
                  "%s is not in the table, which has only the first combination of the SEARCH "
                  "values and those that the WISDOM file names; leave the SEARCH values out, and "
                  "let %s_best choose",
                  name, family->name);
    return dc_fail_lookup(family, &problem);
}

/* A name that is spelled here is kept for good. */
const char *dc_family_name(const dc_family *family, int id)
{
    const char **slot = &family->names[is_variant(family, id) ? id : 0];
    const char *known = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
    if (known)
        return known;
    char name[DC_NAME_SIZE];
    dc_spell_cell(family, dc_cell_of(family, id), name);
    char *copy = strdup(name);
    if (!copy)
        return family->names[0];
    if (__atomic_compare_exchange_n(slot, &known, copy, false, __ATOMIC_RELEASE, __ATOMIC_ACQUIRE))
        return copy;
    free(copy);
    return known;
}

bool dc_family_built(const dc_family *family, int id)
{
    return is_variant(family, id) && family->built[id];
}

bool dc_is_peer(const dc_family *family, int id)
{
    return !is_old(family) && dc_family_built(family, id) && family->built[id]->is_peer;
}

int dc_family_value(const dc_family *family, int id, int axis_index)
{
    const dc_family_axis *axis = &family->axes[axis_index];
    return is_variant(family, id) ? axis->values[dc_position_of(family, id, axis)].number : -1;
}

int64_t dc_answer_in(const dc_family *family, int64_t cell)
{
    int64_t answer = 0;
    for (int a = 0; a < family->axis_count; a++)
        if (family->axes[a].kind != DC_TUNE)
            answer += dc_position_in(family, cell, a) * stride_of(family, a);
    return answer;
}

int64_t dc_answer_of(const dc_family *family, int id)
{
    return dc_answer_in(family, dc_cell_of(family, id));
}

bool dc_is_allowed(const dc_family *family, int64_t cell)
{
    int positions[family->axis_count + 1];
    for (int a = 0; a < family->axis_count; a++)
        positions[a] = dc_position_in(family, cell, a);
    return is_old(family) ? dc_id_in(family, cell) > 0 : !dc_unmet_requirement(family, positions);
}

int dc_position_of_value(const dc_family_axis *axis, const char *name, size_t length)
{
    for (int i = 0; i < axis->size; i++)
        if (strncasecmp(name, axis->values[i].name, length) == 0 && !axis->values[i].name[length])
            return i;
    return DC_UNSET;
}

int64_t dc_cell_of_name(const dc_family *family, const char *name)
{
    int64_t cell = 0;
    if (family->axis_count == 0)
        return strcasecmp(name, family->names[1]) == 0 ? 0 : -1;
    for (int a = 0; a < family->axis_count; a++) {
        const size_t length = strcspn(name, "+");
        const int i = dc_position_of_value(&family->axes[a], name, length);
        if (i == DC_UNSET || name[length] != (a + 1 < family->axis_count ? '+' : '\0'))
            return -1;
        cell += i * stride_of(family, a);
        name += length + 1;
    }
    return cell;
}

void dc_list_values(dc_message *message, const dc_family_axis *axis)
{
    dc_append(message, "%s is", axis->name);
    for (int i = 0; i < axis->size; i++) {
        bool is_last = i == axis->size - 1;
        if (i < VALUES_LISTED || is_last)
            dc_append(message, "%s %s", !i ? "" : is_last ? " or" : ",", axis->values[i].name);
        else if (i == VALUES_LISTED)
            dc_append(message, ", ...");
    }
}

/* Words and ranges are found by subtraction; only a list of integers is searched. */
static int position_of_number(const dc_family_axis *axis, int number)
{
    int64_t offset = (int64_t)number - axis->values[0].number;
    if (offset >= 0 && offset < axis->size && axis->values[offset].number == number)
        return (int)offset;
    for (int i = 0; i < axis->size; i++)
        if (axis->values[i].number == number)
            return i;
    return DC_UNSET;
}

static int refuse_number(const dc_family *family, const dc_family_axis *axis, int number)
{
    dc_message problem = {0};
    dc_append(&problem, "%d is not a value of %s; ", number, axis->name);
    dc_list_values(&problem, axis);
    return dc_fail_lookup(family, &problem);
}

int dc_family_id_of(const dc_family *family, const int *numbers)
{
    int positions[family->axis_count + 1];
    for (int a = 0; a < family->axis_count; a++)
        if ((positions[a] = position_of_number(&family->axes[a], numbers[a])) == DC_UNSET)
            return refuse_number(family, &family->axes[a], numbers[a]);
    const int id = dc_id_in(family, dc_cell_at(family, positions));
    return id ? id : refuse_positions(family, positions);
}

int dc_family_id(const dc_family *family, const int *numbers)
{
    return dc_family_id_of(family, numbers);
}

bool dc_next_positions(const dc_family *family, const bool *is_free, int *positions)
{
    for (int a = family->axis_count - 1; a >= 0; a--) {
        if (is_free[a] && ++positions[a] < family->axes[a].size)
            return true;
        if (is_free[a])
            positions[a] = 0;
    }
    return false;
}

/* Whether a variant has the positions on which first and last agree. */
static bool is_between(const dc_family *family, int id, const int *first, const int *last)
{
    for (int a = 0; a < family->axis_count; a++)
        if (first[a] == last[a] && dc_position_of(family, id, &family->axes[a]) != first[a])
            return false;
    return true;
}

int dc_complete(const dc_family *family, const int *given)
{
    int first[family->axis_count + 1], last[family->axis_count + 1], existing = 0;
    for (int a = 0; a < family->axis_count; a++) {
        const bool is_free = given[a] == DC_UNSET && family->axes[a].kind == DC_TUNE;
        first[a] = given[a] == DC_UNSET ? 0 : given[a];
        last[a] = is_free ? family->axes[a].size - 1 : first[a];
    }
    const int64_t last_cell = dc_cell_at(family, last);
    for (int id = first_id_from(family, dc_cell_at(family, first));
         id < family->count && dc_cell_of(family, id) <= last_cell; id++) {
        if ((existing && !family->built[id]) || !is_between(family, id, first, last))
            continue;
        if (family->built[id])
            return id;
        existing = id;
    }
    return existing ? existing : refuse_positions(family, first);
}

/* A selector term for id and its neighbours. Flags and TUNE values are left open, so that one
 * rebuild serves a program that switches between them. */
static void append_term(dc_message *message, const dc_family *family, int id)
{
    char separator = ':';
    dc_append(message, "%s", family->name);
    for (const dc_family_axis *axis = family->axes; axis->name; axis++) {
        if (axis->kind == DC_AXIS) {
            dc_append(message, "%c%s", separator,
                      axis->values[dc_position_of(family, id, axis)].name);
            separator = '+';
        }
    }
}

dc_status dc_require_built(const dc_family *family, int id)
{
    if (family->abi_version > DC_ABI_VERSION)
        return dc_fail(DC_NO_CODE,
                       "%s: it was built by a later Diecast than this runtime, which is " DC_VERSION
                       "; use the libdiecast of that version, or rebuild the family",
                       family->name);
    if (dc_family_built(family, id))
        return DC_OK;
    if (id == 0 && failed_lookup.family == family)
        return dc_fail(DC_UNKNOWN_VARIANT, "%s: %s", family->name, failed_lookup.message.text);
    if (!is_variant(family, id))
        return dc_fail(DC_UNKNOWN_VARIANT,
                       "%s: %d is not the id of a variant; get one, from 1 to %d, with %s_find",
                       family->name, id, family->count - 1, family->name);

    dc_message term = {0};
    append_term(&term, family, id);
    return dc_fail(DC_NOT_BUILT, "%s: %s is not built; rebuild with VARIANTS=%s,%s", family->name,
                   dc_family_name(family, id), family->selector, term.text);
}

dc_status dc_family_refuse_unbuilt(const dc_family *family)
{
    return dc_fail(DC_NOT_BUILT,
                   "%s: this variant is not built, because VARIANTS=%s leaves it out; "
                   "%s_prepare(id, where) fails with its name and the VARIANTS to rebuild with",
                   family->name, family->selector, family->name);
}
