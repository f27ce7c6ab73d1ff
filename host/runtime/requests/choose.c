#include "requests/choose.h"

#include <string.h>

#include "core/lookup.h"
#include "core/term.h"
#include "requests/operand.h"

/* The result of comparing the arrays' dtypes with each variant that the term allows. */
typedef struct {
    int best, rival; /* built variants that fit the most arguments; rival only if it fits as well */
    int fitting;     /* how many arguments, from the first */
    bool best_is_default, has_unbuilt;
} candidates;

static bool is_typed(const dc_request *request, int argument)
{
    return request->family->arguments[argument].length && dc_is_array(&request->operands[argument]);
}

static int count_fitting(const dc_request *request, int id)
{
    int i = 0;
    while (i < request->family->argument_count &&
           (!is_typed(request, i) ||
            dc_items_per_element(&request->operands[i], &request->family->types[id][i]) > 0))
        i++;
    return i;
}

/* An array that the two variants would read as different things, or -1. */
static int disputed_array(const dc_request *request, int first, int second)
{
    const dc_type *a = request->family->types[first], *b = request->family->types[second];
    for (int i = 0; i < request->family->argument_count; i++)
        if (is_typed(request, i) && strcmp(a[i].name, b[i].name) != 0)
            return i;
    return -1;
}

/* If several variants accept these dtypes, chooses the default. Sets rival if the choice is
 * ambiguous: the default is not among them, or they give an array different types. */
static candidates survey(const dc_request *request, const bool *is_free, int *positions)
{
    const dc_family *family = request->family->innards->family;
    candidates found = {.fitting = -1};
    bool is_default = true;
    do {
        const int id = dc_complete(family, positions);
        const int fitting = dc_family_built(family, id) ? count_fitting(request, id) : -2;
        found.has_unbuilt |= id && !family->built[id];
        if (fitting > found.fitting)
            found = (candidates){id, 0, fitting, is_default, found.has_unbuilt};
        else if (fitting == found.fitting && !found.rival &&
                 (!found.best_is_default || disputed_array(request, found.best, id) >= 0))
            found.rival = id;
        is_default = false;
    } while (dc_next_positions(family, is_free, positions));
    return found;
}

static dc_status refuse_tie(const dc_request *request, candidates found, const bool *is_free)
{
    const dc_family *family = request->family->innards->family;
    const dc_family_axis *axis = family->axes;
    while (!is_free[axis - family->axes] ||
           dc_position_of(family, found.best, axis) == dc_position_of(family, found.rival, axis))
        axis++;
    return dc_fail(DC_BAD_ARGUMENTS, "%s: the arrays suit both %s and %s; say which %s you mean",
                   family->name, axis->values[dc_position_of(family, found.best, axis)].name,
                   axis->values[dc_position_of(family, found.rival, axis)].name, axis->name);
}

/* Names each type that would have done for the first array that fits no variant. */
static dc_status refuse_types(const dc_request *request, candidates found, const bool *is_free,
                              int *positions)
{
    const dc_family *family = request->family->innards->family;
    const dc_operand *operand = &request->operands[found.fitting];
    const bool is_complex = operand->kind == DC_COMPLEX64 || operand->kind == DC_COMPLEX128;
    dc_message held = {0}, wanted = {0};
    dc_append_items(&held, operand->kind, operand->size);
    do {
        const int id = dc_complete(family, positions);
        dc_message type = {0};
        if (!dc_family_built(family, id) || count_fitting(request, id) != found.fitting)
            continue;
        dc_append(&type, " or ");
        dc_append_type(&type, &request->family->types[id][found.fitting]);
        if (!strstr(wanted.text, type.text))
            dc_append(&wanted, "%s", type.text);
    } while (dc_next_positions(family, is_free, positions));
    return dc_refuse_operand(
        request, found.fitting, "holds %s, and must hold %s; %s%s", held.text,
        wanted.text + strlen(" or "),
        is_complex && !strstr(wanted.text, "complex") ? "view it as pairs of reals" : "convert it",
        found.has_unbuilt && *request->family->innards->members[found.fitting].type_axes >= 0
            ? ", or build the types that VARIANTS left out, if one of them fits"
            : "");
}

/* Unbuilt variants have no known types, so the arrays cannot choose among them. */
static dc_status refuse_unbuilt(const dc_family *family, const bool *is_free, const int *positions)
{
    dc_status status = dc_require_built(family, dc_complete(family, positions));
    for (int a = 0; status == DC_NOT_BUILT && a < family->axis_count; a++)
        if (is_free[a])
            status = dc_fail(status, "%s; if the arrays need another %s, build that one",
                             dc_error(), family->axes[a].name);
    return status;
}

dc_status dc_choose_variant(dc_request *request, bool *is_tunable)
{
    const dc_family *family = request->family->innards->family;
    int positions[family->axis_count + 1];
    bool is_free[family->axis_count + 1];
    const dc_status status = dc_read_term(family, request->term ? request->term : "", positions);
    if (status != DC_OK)
        return status;

    *is_tunable = true;
    memset(is_free, 0, sizeof is_free);
    for (int a = 0; a < family->axis_count; a++)
        *is_tunable &= family->axes[a].kind != DC_TUNE || positions[a] == DC_UNSET;
    for (int i = 0; i < request->family->argument_count; i++) {
        for (const int *a = request->family->innards->members[i].type_axes; *a >= 0; a++) {
            if (is_typed(request, i) && positions[*a] == DC_UNSET) {
                is_free[*a] = true;
                positions[*a] = 0;
            }
        }
    }

    const candidates found = survey(request, is_free, positions);
    if (!found.best)
        return refuse_unbuilt(family, is_free, positions);
    if (found.fitting < request->family->argument_count)
        return refuse_types(request, found, is_free, positions);
    request->id = found.best;
    return found.rival ? refuse_tie(request, found, is_free) : DC_OK;
}

dc_status dc_described_term(const dc_description *family, const char *term, int *places)
{
    return dc_read_term(family->innards->family, term, places);
}
