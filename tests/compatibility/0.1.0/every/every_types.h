#ifndef EVERY_TYPES_H
#define EVERY_TYPES_H

typedef struct {
    float first, second;
} every_pair;

DC_EVERYWHERE int plus_one(int i) { return i + 1; }
DC_EVERYWHERE int minus_one(int i) { return i - 1; }

#endif
