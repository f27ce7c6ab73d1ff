/* The siblings of one answer, as a space to search: an axis for each TUNE and SEARCH. */
#ifndef DIECAST_HARNESS_TUNER_SIBLINGS_H
#define DIECAST_HARNESS_TUNER_SIBLINGS_H

#include "plan.h"
#include "tuner/space.h"

typedef struct {
    space where;
    const dc_family *table;
    int *axes; /* the family's axis for each axis of the space */
    int *sizes;
    int **positions; /* by axis of the space and index: integers go by size, and words as listed */
    int **indices;   /* the inverse */
    double combinations; /* before REQUIRE */
    int64_t answer;
    int64_t *listed; /* the built siblings' cells without their SEARCH values, sorted */
    int listed_count;
} sibling_space;

/* The space must not move afterwards. Call close_siblings even after a failure. */
dc_status open_siblings(sibling_space *self, const dc_family *table);
void close_siblings(sibling_space *self);

/* Makes it the space of the answer of a group of built variants. It allows a combination if REQUIRE
 * does, and if one of those variants differs from it in SEARCH values alone. */
void choose_answer(sibling_space *self, const job *group, int count);

int64_t cell_of_point(const sibling_space *self, const int *point);

/* Returns false if the cell is not in the space. */
bool point_of_cell(const sibling_space *self, int64_t cell, int *point);

#endif
