/* Lists the memory that a launch may use: its arrays, and the variables of the kernel's source. */
#ifndef DIECAST_TRACKER_VARIABLES_H
#define DIECAST_TRACKER_VARIABLES_H

#include "tracker/regions.h"
#include "trial.h"

typedef struct {
    variable *all;
    region *global;
    region *shared; /* a pattern for each block's own list; the first is dynamic shared memory */
    int count, global_count, shared_count;
} variable_list;

/* Returns false if there is no memory. Call free_variables in either case. */
bool list_variables(variable_list *list, const dc_call *call, const dc_tested_family *tested,
                    const array *arrays);
void free_variables(variable_list *list);

/* Adds memory in which nothing is checked. A list has room for MAX_OWN_REGIONS. */
enum { MAX_OWN_REGIONS = 5 };
void add_own_memory(variable_list *list, const void *start, size_t bytes);

/* Gives dynamic shared memory the name and the elements of the first pointer to it. RACY may name
 * any. */
void name_dynamic_shared(variable *about, const dc_tested_family *tested, const char *name,
                         size_t element_size, bool is_first);

#endif
