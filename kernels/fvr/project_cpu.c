/* The same counting sort on a CPU, where it keeps the particles' order. Each of a few parts is
 * counted by itself, and then stored. Specialized on REAL. */
#include "footprint.h"

enum { PARTS = 64 };

/* Most views have no box and no depth. Half of the instructions go if the compiler knows that, so
 * each loop is compiled twice, once after this test. */
DC_INLINE bool is_plain(const project_view *view)
{
    return view->extent == PROJECT_COLUMN && !view->wraps && !(view->box[0] > 0) &&
           !(view->box[1] > 0) && !(view->box[2] > 0) && !(view->sides[0].box > 0) &&
           !(view->sides[1].box > 0);
}

#define EITHER_WAY(call)                                     \
    if (is_plain(&view)) /* NOLINT(bugprone-branch-clone) */ \
        (call);                                              \
    else                                                     \
        (call)

DC_INLINE void count_part(project_tally *own, int64_t first, int64_t end, DC_PARAMETERS)
{
    int widened = 0, on_edge = 0;
    for (int64_t p = first; p < end; p++) {
        footprint seen = FOOTPRINT_AT(p);
        find_group(&seen, &view);
        slots[p] = make_int2(seen.group, exponent_of(seen.mass));
        widened += seen.group >= 0 && seen.is_widened;
        on_edge += seen.is_on_edge;
    }
    own->widened = widened;
    own->on_edge = on_edge;

    /* In the loop above, each of these updates would wait for its address. */
    for (const int2 *slot = slots + first; slot < slots + end; slot++) {
        if (slot->x >= 0) {
            own->counts[slot->x]++;
            own->exponents[slot->x] = max(own->exponents[slot->x], slot->y);
        }
    }
}

DC_INLINE void store_part(int *next, int64_t first, int64_t end, DC_PARAMETERS)
{
    for (int64_t p = first; p < end; p++) {
        const int group = slots[p].x;
        if (group < 0)
            continue;
        const footprint seen = FOOTPRINT_AT(p);
        const int64_t to = next[group]++;
        if (group >= PROJECT_DOMAINS)
            spots[to] = spot_of(seen, &view);
        else
            store_term(seen, group, &view, tally->exponents[group], sorted_positions + 3 * to,
                       sorted_masses + to, sorted_radii + to);
    }
}

DC_CPU_BODY
{
    project_tally parts[PARTS] = {{{0}, {0}, 0, 0}};
#pragma omp parallel for schedule(dynamic)
    for (int part = 0; part < PARTS; part++)
        EITHER_WAY(count_part(&parts[part], count * part / PARTS, count * (part + 1) / PARTS,
                              DC_PARAMETER_NAMES));

    /* Each count becomes the index of the part's first particle in that group. */
    for (int group = 0, next = 0; group < PROJECT_GROUPS; group++) {
        next = group == PROJECT_DOMAINS ? 0 : next;
        for (project_tally *own = parts; own < parts + PARTS; own++) {
            const int size = own->counts[group];
            tally->counts[group] += size;
            own->counts[group] = next;
            next += size;
            tally->exponents[group] = max(tally->exponents[group], own->exponents[group]);
        }
    }
    for (int part = 0; part < PARTS; part++) {
        tally->widened += parts[part].widened;
        tally->on_edge += parts[part].on_edge;
    }

#pragma omp parallel for schedule(dynamic)
    for (int part = 0; part < PARTS; part++)
        EITHER_WAY(store_part(parts[part].counts, count * part / PARTS, count * (part + 1) / PARTS,
                              DC_PARAMETER_NAMES));
    return DC_OK;
}
