#include "core/lookup.h"

#include <string.h>
#include <strings.h>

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

/* The position of the value that a cell has on an axis. */
static int position_in(int cell, const dc_family_axis *axis)
{
    return cell / axis->stride % axis->size;
}

int dc_position_of(const dc_family *family, int id, const dc_family_axis *axis)
{
    return position_in(family->cells ? family->cells[id] : id - 1, axis);
}

/* Negative where a REQUIRE rules the cell out. */
static int id_in(const dc_family *family, int cell)
{
    return family->ids ? family->ids[cell] : cell + 1;
}

static int refuse_cell(const dc_family *family, int cell)
{
    dc_message problem = {0};
    for (const dc_family_axis *axis = family->axes; axis->name; axis++)
        dc_append(&problem, "%s%s", axis == family->axes ? "" : "+",
                  axis->values[position_in(cell, axis)].name);
    dc_append(&problem, " does not exist; choose values that meet REQUIRE(%s)",
              family->requirements[-id_in(family, cell) - 1]);
    return dc_fail_lookup(family, &problem);
}

const char *dc_family_name(const dc_family *family, int id)
{
    return family->names[is_variant(family, id) ? id : 0];
}

bool dc_family_built(const dc_family *family, int id)
{
    return is_variant(family, id) && family->built[id];
}

int dc_family_value(const dc_family *family, int id, int axis_index)
{
    const dc_family_axis *axis = &family->axes[axis_index];
    return is_variant(family, id) ? axis->values[dc_position_of(family, id, axis)].number : -1;
}

int dc_answer_of(const dc_family *family, int id)
{
    int cell = 0;
    for (const dc_family_axis *axis = family->axes; axis->name; axis++)
        cell += axis->kind == DC_TUNE ? 0 : dc_position_of(family, id, axis) * axis->stride;
    return cell;
}

int dc_id_of_name(const dc_family *family, const char *name)
{
    int cell = 0;
    const char *word = name;
    for (const dc_family_axis *axis = family->axes; axis->name; axis++) {
        const size_t length = strcspn(word, "+");
        for (int i = 0; i < axis->size; i++) {
            const char *value = axis->values[i].name;
            if (strncasecmp(word, value, length) == 0 && !value[length]) {
                cell += i * axis->stride;
                break;
            }
        }
        word += length + (word[length] == '+');
    }
    const int id = id_in(family, cell);
    return id > 0 && strcasecmp(name, family->names[id]) == 0 ? id : 0;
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

int dc_family_id(const dc_family *family, const int *numbers)
{
    int cell = 0;
    for (const dc_family_axis *axis = family->axes; axis->name; axis++, numbers++) {
        int position = position_of_number(axis, *numbers);
        if (position == DC_UNSET)
            return refuse_number(family, axis, *numbers);
        cell += position * axis->stride;
    }
    return id_in(family, cell) > 0 ? id_in(family, cell) : refuse_cell(family, cell);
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

static int cell_at(const dc_family *family, const int *positions)
{
    int cell = 0;
    for (int a = 0; a < family->axis_count; a++)
        cell += positions[a] * family->axes[a].stride;
    return cell;
}

int dc_complete(const dc_family *family, const int *given)
{
    int positions[family->axis_count + 1], existing = 0;
    bool is_free[family->axis_count + 1];
    for (int a = 0; a < family->axis_count; a++) {
        is_free[a] = given[a] == DC_UNSET && family->axes[a].kind == DC_TUNE;
        positions[a] = given[a] == DC_UNSET ? 0 : given[a];
    }
    do {
        const int id = id_in(family, cell_at(family, positions));
        if (id > 0 && family->built[id])
            return id;
        existing = existing || id < 0 ? existing : id;
    } while (dc_next_positions(family, is_free, positions));
    return existing ? existing : refuse_cell(family, cell_at(family, positions));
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
                   family->names[id], family->selector, term.text);
}
