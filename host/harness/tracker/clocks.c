#include "tracker/clocks.h"

#include <stdlib.h>

enum { DIGIT_BITS = 3, BRANCHES = 1 << DIGIT_BITS };

struct vector_clock {
    size_t owners;
    union {
        vector_clock *branches[BRANCHES];
        uint32_t times[BRANCHES]; /* at level 0 */
    };
};

bool clocks_are_incomplete;
static int top_level;

void size_clocks(uint64_t key_count)
{
    for (top_level = 0; key_count >> DIGIT_BITS * (top_level + 1);)
        top_level++;
    clocks_are_incomplete = false;
}

static unsigned digit(uint64_t key, int level)
{
    return key >> DIGIT_BITS * level & (BRANCHES - 1);
}

uint32_t read_clock(const vector_clock *clock, uint64_t key)
{
    for (int level = top_level; clock && level > 0; level--)
        clock = clock->branches[digit(key, level)];
    return clock ? clock->times[digit(key, 0)] : 0;
}

static vector_clock *share(vector_clock *node)
{
    if (node)
        node->owners++;
    return node;
}

/* NOLINTBEGIN(misc-no-recursion): a tree has at most 15 levels. */

static void drop(vector_clock *node, int level)
{
    if (!node || --node->owners > 0)
        return;
    for (int i = 0; level > 0 && i < BRANCHES; i++)
        drop(node->branches[i], level - 1);
    free(node);
}

/* Gives the slot a node that may be changed, and returns that node, or NULL. */
static vector_clock *own(vector_clock **slot, int level)
{
    vector_clock *old = *slot;
    if (old && old->owners == 1)
        return old;
    vector_clock *copy = malloc(sizeof *copy);
    clocks_are_incomplete |= !copy;
    if (!copy)
        return NULL;
    *copy = old ? *old : (vector_clock){0};
    copy->owners = 1;
    for (int i = 0; old && level > 0 && i < BRANCHES; i++)
        share(copy->branches[i]);
    if (old)
        old->owners--;
    return *slot = copy;
}

/* Returns a new reference to the merged tree, which is one of the two if that covers the other. */
static vector_clock *merged(vector_clock *a, vector_clock *b, int level)
{
    if (!a || !b || a == b)
        return share(a ? a : b);
    vector_clock result = {.owners = 1};
    bool is_a = true, is_b = true;
    for (int i = 0; i < BRANCHES && level == 0; i++) {
        result.times[i] = a->times[i] > b->times[i] ? a->times[i] : b->times[i];
        is_a &= result.times[i] == a->times[i];
        is_b &= result.times[i] == b->times[i];
    }
    for (int i = 0; i < BRANCHES && level > 0; i++) {
        result.branches[i] = merged(a->branches[i], b->branches[i], level - 1);
        is_a &= result.branches[i] == a->branches[i];
        is_b &= result.branches[i] == b->branches[i];
    }
    vector_clock *node = is_a || is_b ? NULL : malloc(sizeof *node);
    if (node) {
        *node = result;
        return node;
    }
    clocks_are_incomplete |= !is_a && !is_b;
    for (int i = 0; level > 0 && i < BRANCHES; i++)
        drop(result.branches[i], level - 1);
    return share(is_b ? b : a);
}

/* NOLINTEND(misc-no-recursion) */

void advance_clock(vector_clock **clock, uint64_t key, uint32_t time)
{
    if (read_clock(*clock, key) >= time)
        return;
    vector_clock *node = own(clock, top_level);
    for (int level = top_level; node && level > 0; level--)
        node = own(&node->branches[digit(key, level)], level - 1);
    if (node)
        node->times[digit(key, 0)] = time;
}

void merge_clock(vector_clock **clock, vector_clock *other)
{
    vector_clock *result = merged(*clock, other, top_level);
    drop(*clock, top_level);
    *clock = result;
}

void clear_clock(vector_clock **clock)
{
    drop(*clock, top_level);
    *clock = NULL;
}
