/* Predicts the cost of a point from those of others, as a Gaussian process. A point has an index on
 * each axis. Two points are the less alike, the more axes they differ on and the further apart they
 * are on those. How much each axis matters is learned from the costs. */
#ifndef DIECAST_HARNESS_TUNER_MODEL_H
#define DIECAST_HARNESS_TUNER_MODEL_H

#include <stdbool.h>

/* The time to fit grows with the cube of the number of points, and to predict with its square. */
enum { MODEL_CAPACITY = 256 };

typedef struct model model;

/* Returns NULL without memory. The model keeps the pointer sizes. It starts with what earlier has
 * learned of the axes, unless that is NULL. */
model *open_model(int axis_count, const int *sizes, const model *earlier);
void close_model(model *self);
void clear_model(model *self);

typedef enum {
    MEASURED,
    GUESSED, /* the point failed, which says less about its neighbours than a cost would */
    RELATED, /* the cost is from a similar problem, and so is weaker evidence */
    AWAITED  /* the cost is not known yet, but will be; add such points last */
} evidence;

/* Costs should have a mean near 0 and a spread near 1. The model keeps the pointer. A point past
 * the capacity is ignored. */
void add_to_model(model *self, const int *point, evidence kind, double cost);

/* Call this after adding the points. Each call learns a little more about the axes. */
void fit_model(model *self);

/* By how much the point is expected to undercut a cost. */
double expected_improvement(const model *self, const int *point, double cost);

#endif
