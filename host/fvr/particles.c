#include <stdlib.h>

#include "fvr.h"

dc_status add_particle(particle_list *list, particle item)
{
    if (list->count == list->capacity) {
        size_t capacity = list->capacity + list->capacity / 2 + 1024;
        particle *items = realloc(list->items, capacity * sizeof *items);
        if (!items)
            return out_of_memory("the particles");
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = item;
    return DC_OK;
}

void scale_sizes(particle_list *list, double factor)
{
    for (size_t p = 0; p < list->count; p++)
        list->items[p].size *= factor;
}

double total_mass(const particle_list *list)
{
    double mass = 0;
    for (size_t p = 0; p < list->count; p++)
        mass += list->items[p].mass;
    return mass;
}
