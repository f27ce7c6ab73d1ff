#include "tuner/model.h"

#include <math.h>
#include <stdlib.h>

/* The correlation of two points falls by the factor exp(-decay) for each axis on which they differ,
 * and by another such factor for a whole axis of distance. noise is the variance of a cost that no
 * neighbour explains, as a share of the whole. Each of these starts at its usual value, and is then
 * moved in steps to where it explains the costs best. Its logarithm is believed to lie within about
 * prior_spread of the usual one. */
static const double usual_decay = 0.15, usual_noise = 0.02, prior_spread = 3, step = 0.7;

/* The correlation between a point's costs in two similar problems, and the added variance of a
 * guess. */
static const double relatedness = 0.6, guess_noise = 1;

/* A fit tries this many steps, or fewer if the model has more points than QUICK_COUNT. */
enum { MAX_STEPS = 16, QUICK_COUNT = 128 };

struct model {
    int axis_count, count;
    const int *sizes;

    /* The logarithms of the factors on the usual values: two decays for each axis, then the
     * noise. */
    double *settings;
    int next_move;        /* twice the index of a setting, plus 1 for a step down */
    double **by_distance; /* for each axis, the correlation at each difference of indices */

    const int *points[MODEL_CAPACITY];
    evidence kinds[MODEL_CAPACITY];
    double costs[MODEL_CAPACITY];

    /* The Cholesky factor L of the covariances, and the solution z of L z = costs. */
    double factor[MODEL_CAPACITY][MODEL_CAPACITY], whitened[MODEL_CAPACITY];
};

static int count_settings(const model *self) { return 2 * self->axis_count + 1; }

static void set(model *self, int index, double value)
{
    const int axis = index / 2;
    self->settings[index] = value;
    if (axis == self->axis_count)
        return;
    const double *own = &self->settings[(size_t)2 * axis];
    const double per_index = exp(-usual_decay * exp(own[1]) / fmax(self->sizes[axis] - 1, 1));
    double *row = self->by_distance[axis], correlation = exp(-usual_decay * exp(own[0]));
    row[0] = 1;
    for (int distance = 1; distance < self->sizes[axis]; distance++)
        row[distance] = correlation *= per_index;
}

model *open_model(int axis_count, const int *sizes, const model *earlier)
{
    model *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->sizes = sizes;
    self->settings = calloc(2 * (size_t)axis_count + 1, sizeof(double));
    self->by_distance = calloc((size_t)axis_count + 1, sizeof(double *));
    while (self->settings && self->by_distance && self->axis_count < axis_count &&
           (self->by_distance[self->axis_count] =
                calloc((size_t)sizes[self->axis_count], sizeof(double))))
        self->axis_count++;
    if (!self->settings || self->axis_count < axis_count) {
        close_model(self);
        return NULL;
    }
    for (int i = 0; i < count_settings(self); i++)
        set(self, i, earlier ? earlier->settings[i] : 0);
    return self;
}

void close_model(model *self)
{
    if (!self)
        return;
    for (int a = 0; a < self->axis_count; a++)
        free(self->by_distance[a]);
    free(self->by_distance);
    free(self->settings);
    free(self);
}

void clear_model(model *self) { self->count = 0; }

void add_to_model(model *self, const int *point, evidence kind, double cost)
{
    if (self->count == MODEL_CAPACITY)
        return;
    self->points[self->count] = point;
    self->kinds[self->count] = kind;
    self->costs[self->count++] = cost;
}

/* Separate sums let the processor overlap the additions. */
static double dot(const double *a, const double *b, int count)
{
    double sums[4] = {0};
    int i = 0;
    for (; i + 4 <= count; i += 4) {
        sums[0] += a[i] * b[i];
        sums[1] += a[i + 1] * b[i + 1];
        sums[2] += a[i + 2] * b[i + 2];
        sums[3] += a[i + 3] * b[i + 3];
    }
    for (; i < count; i++)
        sums[0] += a[i] * b[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

/* Sets row to the solution of L row = the covariances of a point with the first count of the
 * model. */
static void project(const model *self, int count, const int *point, bool is_related, double *row)
{
    for (int i = 0; i < count; i++) {
        double covariance = is_related == (self->kinds[i] == RELATED) ? 1 : relatedness;
        for (int a = 0; a < self->axis_count; a++)
            covariance *= self->by_distance[a][abs(point[a] - self->points[i][a])];
        row[i] = (covariance - dot(self->factor[i], row, i)) / self->factor[i][i];
    }
}

/* Returns the logarithm of how probable the settings are, given the costs, apart from a constant.
 * An awaited point is given the cost that is predicted for it. It then changes no prediction, but
 * makes those of its neighbours surer, which steers the next choice away from it. */
static double factorize(model *self)
{
    const double noise = usual_noise * exp(self->settings[count_settings(self) - 1]);
    double score = 0, squares = 1;
    int known = 0;
    for (int n = 0; n < self->count; n++) {
        const double own_noise = noise + (self->kinds[n] == GUESSED ? guess_noise : 0);
        double *row = self->factor[n];
        project(self, n, self->points[n], self->kinds[n] == RELATED, row);
        row[n] = sqrt(fmax(1 + own_noise - dot(row, row, n), own_noise));
        self->whitened[n] = 0;
        if (self->kinds[n] == AWAITED)
            continue;
        self->whitened[n] = (self->costs[n] - dot(row, self->whitened, n)) / row[n];
        squares += self->whitened[n] * self->whitened[n];
        score -= log(row[n]);
        known++;
    }
    return score - known * log(squares) / 2 -
           dot(self->settings, self->settings, count_settings(self)) /
               (2 * prior_spread * prior_spread);
}

/* A move that helps is repeated; otherwise it is undone, and the next is tried. */
void fit_model(model *self)
{
    const double effort = fmin(pow((double)QUICK_COUNT / self->count, 3), 1);
    double best = factorize(self);
    bool has_helped = true;
    for (int tried = 0; tried < MAX_STEPS * effort; tried++) {
        const int index = self->next_move / 2;
        const double before = self->settings[index];
        set(self, index, before + (self->next_move % 2 ? -step : step));
        const double score = factorize(self);
        has_helped = score > best;
        if (has_helped) {
            best = score;
        } else {
            set(self, index, before);
            self->next_move = (self->next_move + 1) % (2 * count_settings(self));
        }
    }
    if (!has_helped)
        factorize(self);
}

double expected_improvement(const model *self, const int *point, double cost)
{
    double row[MODEL_CAPACITY];
    project(self, self->count, point, false, row);
    const double gain = cost - dot(row, self->whitened, self->count);
    const double spread = sqrt(fmax(1 - dot(row, row, self->count), 1e-9)), z = gain / spread;
    return gain * erfc(-z * M_SQRT1_2) / 2 + spread * exp(-z * z / 2) / sqrt(2 * M_PI);
}
