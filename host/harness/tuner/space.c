#include "tuner/space.h"

#include "random.h"

enum { MAX_DRAWS = 32, MAX_STEPS = 100000 };

int roll(dice *self, int count) { return (int)(random_bits(self->seed, self->draws++) % count); }

bool draw_point(const space *where, dice *random, int *point)
{
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
        for (int a = 0; a < where->axis_count; a++)
            point[a] = roll(random, where->sizes[a]);
        if (where->may_allow(where->context, point))
            return true;
    }
    return false;
}

finding find_point(const space *where, dice *random, bool (*is_new)(const void *, const int *),
                   const void *context, int *point)
{
    int start[where->axis_count + 1], tried[where->axis_count + 1];
    for (int a = 0; a < where->axis_count; a++) {
        point[a] = OPEN_INDEX;
        start[a] = roll(random, where->sizes[a]);
        tried[a] = 0;
    }
    for (int a = 0, step = 0; a >= 0 && a < where->axis_count; step++) {
        if (step == MAX_STEPS)
            return GAVE_UP;
        if (tried[a] == where->sizes[a]) {
            point[a] = OPEN_INDEX;
            tried[a--] = 0;
            continue;
        }
        point[a] = (start[a] + tried[a]++) % where->sizes[a];
        if (!where->may_allow(where->context, point))
            continue;
        if (a + 1 < where->axis_count)
            a++;
        else if (is_new(context, point))
            return FOUND;
    }
    return NONE_LEFT;
}
