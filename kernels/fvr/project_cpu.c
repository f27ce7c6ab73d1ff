/* The same counting sort on a CPU, where it keeps the particles' order. Each of a few parts is
 * counted by itself, and then stored. Specialized on REAL. */
#include "footprint.h"

enum { PARTS = 64 };

static void count_part(project_tally *own, int64_t first, int64_t end, DC_PARAMETERS)
{
    for (int64_t p = first; p < end; p++) {
        const footprint seen = footprint_of(p, DC_PARAMETER_NAMES);
        const int group = slots[p].x = seen.group;
        if (group < 0)
            continue;
        own->counts[group]++;
        own->widened += seen.is_widened;
        own->on_edge += seen.is_on_edge;
        if (group < PROJECT_DOMAINS)
            own->exponents[group] = max(own->exponents[group], exponent_of(seen.mass));
    }
}

DC_CPU_BODY
{
    project_tally parts[PARTS] = {{{0}, {0}, 0, 0}};
#pragma omp parallel for schedule(dynamic)
    for (int part = 0; part < PARTS; part++)
        count_part(&parts[part], count * part / PARTS, count * (part + 1) / PARTS,
                   DC_PARAMETER_NAMES);

    /* Each count becomes the index of the part's first particle in that group. */
    for (int group = 0, next = 0; group < PROJECT_GROUPS; group++) {
        next = group == PROJECT_DOMAINS ? 0 : next;
        for (project_tally *own = parts; own < parts + PARTS; own++) {
            const int size = own->counts[group];
            tally->counts[group] += size;
            own->counts[group] = next;
            next += size;
            if (group < PROJECT_DOMAINS)
                tally->exponents[group] = max(tally->exponents[group], own->exponents[group]);
        }
    }
    for (int part = 0; part < PARTS; part++) {
        tally->widened += parts[part].widened;
        tally->on_edge += parts[part].on_edge;
    }

#pragma omp parallel for schedule(dynamic)
    for (int part = 0; part < PARTS; part++)
        for (int64_t p = count * part / PARTS, end = count * (part + 1) / PARTS; p < end; p++)
            if (slots[p].x >= 0)
                store(p, slots[p].x, parts[part].counts[slots[p].x]++, DC_PARAMETER_NAMES);
    return DC_OK;
}
