#ifndef SHAPES_TYPES_H
#define SHAPES_TYPES_H

typedef struct {
    int sides[2];
} extent;

typedef struct {
    double x, y;
} point;

#endif
