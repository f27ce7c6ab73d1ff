/* The points that a search may try, and ways to find one without listing them. */
#ifndef DIECAST_HARNESS_TUNER_SPACE_H
#define DIECAST_HARNESS_TUNER_SPACE_H

#include <stdbool.h>
#include <stdint.h>

/* In a point, the index on an axis that has not been chosen yet. */
enum { OPEN_INDEX = -1 };

/* A point has an index on each axis. Neighbouring indices should stand for similar values. The
 * product of the sizes is below 2^63. */
typedef struct {
    int axis_count;
    const int *sizes;

    /* Whether a point is allowed. For one with an OPEN_INDEX it may always answer true, but the
     * sooner it answers false, the sooner rare points are found. */
    bool (*may_allow)(const void *context, const int *point);
    const void *context;
} space;

/* The state of a sequence of random numbers. */
typedef struct {
    uint64_t seed, draws;
} dice;

/* From 0 to count - 1. */
int roll(dice *self, int count);

/* Draws an allowed point, each with the same chance. Returns false if it had no luck. */
bool draw_point(const space *where, dice *random, int *point);

typedef enum { FOUND, NONE_LEFT, GAVE_UP } finding;

/* Fixes one axis after another, in a random order of indices, until it reaches an allowed point
 * that is_new accepts. It gives up after a few milliseconds, and another call may have more
 * luck. */
finding find_point(const space *where, dice *random, bool (*is_new)(const void *, const int *),
                   const void *context, int *point);

#endif
