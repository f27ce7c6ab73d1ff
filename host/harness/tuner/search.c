#include "tuner/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "random.h"
#include "tuner/model.h"

enum {
    RANDOM_START = 10,   /* points that are drawn at random before the model is asked */
    INHERITED = 3,       /* the best points of an earlier search, which are tried first */
    RELATED_POINTS = 96, /* of an earlier search, in the model */
    AWAITED_POINTS = 32,

    /* A choice is the most promising of these. */
    PARENTS = 8, /* the fastest points, whose neighbours are considered */
    DRAWS = 200,
    MUTATIONS = 300,
    MAX_CONSIDERED = 1500,
    NEAR_INDICES = 12 /* on a longer axis, only some of a point's neighbours are considered */
};

typedef struct {
    double seconds; /* NAN while it is awaited */
    int *point;
} result;

struct search {
    space where;
    dice random;
    const search *earlier;
    model *model;
    int count, capacity, timed;
    result *results;
    const result **ranking; /* those that are not awaited, fastest first */
    int *points;
    int *slots, slot_count; /* a hash table of indices into results, plus 1 */
    bool has_given_up;

    /* While a point is being chosen. */
    double best_cost, best_promise;
    int considered, *chosen;
};

static size_t point_bytes(const search *self)
{
    return sizeof(int) * (size_t)self->where.axis_count;
}

search *open_search(const space *where, uint64_t seed, int max_points, const search *earlier)
{
    search *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    *self = (search){
        *where, {seed, 0}, earlier, .capacity = max_points, .slot_count = 2 * max_points + 1};
    self->model = open_model(where->axis_count, where->sizes, earlier ? earlier->model : NULL);
    self->results = calloc((size_t)max_points + 1, sizeof *self->results);
    self->ranking = calloc((size_t)max_points + 1, sizeof(result *));
    self->points = calloc((size_t)max_points + 1, point_bytes(self));
    self->slots = calloc((size_t)self->slot_count, sizeof *self->slots);
    if (self->model && self->results && self->ranking && self->points && self->slots)
        return self;
    close_search(self);
    return NULL;
}

void close_search(search *self)
{
    if (!self)
        return;
    close_model(self->model);
    free(self->results);
    free(self->ranking);
    free(self->points);
    free(self->slots);
    free(self);
}

/* Results */

/* The slot that has this point, or else the free one where it belongs. */
static int *slot_of(const search *self, const int *point)
{
    uint64_t number = 0;
    for (int a = 0; a < self->where.axis_count; a++)
        number = number * (uint64_t)self->where.sizes[a] + (uint64_t)point[a];
    int place = (int)(random_bits(0, number) % (uint64_t)self->slot_count);
    while (self->slots[place] &&
           memcmp(self->results[self->slots[place] - 1].point, point, point_bytes(self)) != 0)
        place = (place + 1) % self->slot_count;
    return &self->slots[place];
}

static bool is_new(const void *self, const int *point) { return !*slot_of(self, point); }

static bool may_try(const search *self, const int *point)
{
    return is_new(self, point) && self->where.may_allow(self->where.context, point);
}

bool claim_point(search *self, const int *point)
{
    if (self->count == self->capacity || !may_try(self, point))
        return false;
    int *copy = self->points + (size_t)self->count * (size_t)self->where.axis_count;
    self->results[self->count] = (result){NAN, memcpy(copy, point, point_bytes(self))};
    int *slot = slot_of(self, point);
    *slot = ++self->count;
    return true;
}

void record_time(search *self, const int *point, double seconds)
{
    const int slot = *slot_of(self, point);
    if (!slot || !isnan(self->results[slot - 1].seconds))
        return;
    seconds = seconds >= 0 ? fmax(seconds, 1e-12) : INFINITY;
    self->results[slot - 1].seconds = seconds;
    int place = self->timed++;
    for (; place > 0 && self->ranking[place - 1]->seconds > seconds; place--)
        self->ranking[place] = self->ranking[place - 1];
    self->ranking[place] = &self->results[slot - 1];
}

/* The model */

/* Gives the model count of a search's results, and returns the cost of the fastest. If there are
 * more, they are the fastest ones and an even sample of the rest. A cost is the logarithm of a
 * time, but a failure or a time in the slowest quarter counts as the fastest of that quarter: how
 * slow the slow points are says little about the fast ones. */
static double add_results(model *to, const search *from, evidence kind, int count)
{
    count = from->timed < count ? from->timed : count;
    const result *taken[MODEL_CAPACITY];
    double costs[MODEL_CAPACITY] = {0}, mean = 0, variance = 0;
    for (int i = 0, half = count / 2; i < count; i++)
        taken[i] =
            from->ranking[i < half ? i : half + (i - half) * (from->timed - half) / (count - half)];
    int passed = count;
    while (passed > 0 && isinf(taken[passed - 1]->seconds))
        passed--;
    if (passed == 0 && kind == RELATED)
        return 0;

    const double limit = passed ? taken[(3 * passed - 1) / 4]->seconds * (passed > 1 ? 1 : 2) : 1;
    for (int i = 0; i < count; i++)
        mean += (costs[i] = log(fmin(taken[i]->seconds, limit))) / count;
    for (int i = 0; i < count; i++)
        variance += (costs[i] - mean) * (costs[i] - mean) / count;
    const double spread = sqrt(variance) + 1e-9;
    for (int i = 0; i < count; i++)
        add_to_model(to, taken[i]->point, kind == MEASURED && i >= passed ? GUESSED : kind,
                     (costs[i] - mean) / spread);
    return count ? (costs[0] - mean) / spread : 0;
}

static void update_model(search *self)
{
    int awaited = self->count - self->timed, related = 0;
    awaited = awaited < AWAITED_POINTS ? awaited : AWAITED_POINTS;
    clear_model(self->model);
    if (self->earlier) {
        related = MODEL_CAPACITY - awaited - self->timed;
        related = related < 0 ? 0 : related > RELATED_POINTS ? RELATED_POINTS : related;
        add_results(self->model, self->earlier, RELATED, related);
    }
    self->best_cost = add_results(self->model, self, MEASURED, MODEL_CAPACITY - awaited - related);
    for (int i = self->count - 1; awaited > 0; i--) {
        if (isnan(self->results[i].seconds)) {
            add_to_model(self->model, self->results[i].point, AWAITED, 0);
            awaited--;
        }
    }
    fit_model(self->model);
}

/* Choosing */

static void consider(search *self, const int *point)
{
    if (self->considered == MAX_CONSIDERED || !may_try(self, point))
        return;
    const double promise = expected_improvement(self->model, point, self->best_cost);
    if (self->considered++ == 0 || promise > self->best_promise) {
        self->best_promise = promise;
        memcpy(self->chosen, point, point_bytes(self));
    }
}

/* The points that differ from this one on one axis. */
static void consider_neighbours(search *self, const int *centre)
{
    int origin[self->where.axis_count], point[self->where.axis_count];
    memcpy(origin, centre, sizeof origin);
    for (int a = 0; a < self->where.axis_count; a++) {
        const int size = self->where.sizes[a];
        memcpy(point, origin, sizeof point);
        for (int i = 0; i < size && i < NEAR_INDICES; i++) {
            point[a] = size <= NEAR_INDICES ? i
                       : i < 5              ? (origin[a] + size + i - 2) % size
                                            : roll(&self->random, size);
            if (point[a] != origin[a])
                consider(self, point);
        }
    }
}

/* A point that takes a few indices from another fast point, or at random. Constraints often tie
 * axes together, so that no change of a single one is allowed. */
static void consider_mutation(search *self, int parents)
{
    const int axes = self->where.axis_count;
    const int *donor = self->ranking[roll(&self->random, (self->timed + 1) / 2)]->point;
    int point[axes];
    memcpy(point, self->ranking[roll(&self->random, parents)]->point, sizeof point);
    for (int changes = 2 + roll(&self->random, 3); changes > 0; changes--) {
        const int a = roll(&self->random, axes);
        point[a] = roll(&self->random, 2) ? donor[a] : roll(&self->random, self->where.sizes[a]);
    }
    consider(self, point);
}

static bool choose_by_model(search *self, int *chosen)
{
    const int parents = self->timed < PARENTS ? self->timed : PARENTS;
    int point[self->where.axis_count];
    update_model(self);
    self->chosen = chosen;
    self->considered = 0;
    for (int i = 0; i < DRAWS; i++)
        if (draw_point(&self->where, &self->random, point))
            consider(self, point);
    for (int i = 0; parents > 0 && i < MUTATIONS; i++)
        consider_mutation(self, parents);
    for (int i = 0; i < parents && self->considered < MAX_CONSIDERED * 3 / 4; i++)
        consider_neighbours(self, self->ranking[i]->point);
    for (double before = -1; self->considered > 0 && self->best_promise > before;) {
        before = self->best_promise;
        consider_neighbours(self, chosen);
    }
    return self->considered > 0;
}

static bool choose_at_random(search *self, int *point)
{
    for (int i = 0; i < DRAWS; i++)
        if (draw_point(&self->where, &self->random, point) && is_new(self, point))
            return true;
    const finding result = find_point(&self->where, &self->random, is_new, self, point);
    self->has_given_up = result == GAVE_UP;
    return result == FOUND;
}

bool has_given_up(const search *self) { return self->has_given_up && self->count < self->capacity; }

bool propose_point(search *self, int *point)
{
    const search *earlier = self->earlier;
    const bool can_inherit =
        earlier && earlier->timed > 0 && isfinite(earlier->ranking[0]->seconds);
    if (self->count == self->capacity)
        return false;
    for (int i = 0; can_inherit && i < INHERITED && i < earlier->timed; i++)
        if (isfinite(earlier->ranking[i]->seconds) &&
            claim_point(self, memcpy(point, earlier->ranking[i]->point, point_bytes(self))))
            return true;

    const bool has_evidence = can_inherit || (self->count >= RANDOM_START && self->timed > 1);
    return ((has_evidence && choose_by_model(self, point)) || choose_at_random(self, point)) &&
           claim_point(self, point);
}
