#include "search/model.h"

#include <math.h>
#include <stdlib.h>

/* The correlation of two points falls by the factor exp(-decay) for each axis on which they differ,
 * and by that again for a whole axis of distance. */
static const double decay = 0.15;

/* The variance of a cost that no neighbour explains, as a share of the whole. */
static const double noise = 0.02;

/* The correlation between a point's costs in two similar problems. */
static const double relatedness = 0.6;

struct model {
    int axis_count, count;
    const int *sizes;
    double **by_distance; /* for each axis, the correlation at each difference of indices */
    const int *points[MODEL_CAPACITY];
    bool is_related[MODEL_CAPACITY];

    /* The Cholesky factor L of the covariances, and the solution z of L z = costs. */
    double factor[MODEL_CAPACITY][MODEL_CAPACITY], whitened[MODEL_CAPACITY];
};

model *open_model(int axis_count, const int *sizes)
{
    model *self = calloc(1, sizeof *self);
    if (!self || !(self->by_distance = calloc((size_t)axis_count + 1, sizeof(double *)))) {
        free(self);
        return NULL;
    }
    self->axis_count = axis_count;
    self->sizes = sizes;
    for (int a = 0; a < axis_count; a++) {
        double *row = self->by_distance[a] = calloc((size_t)sizes[a], sizeof *row);
        if (!row) {
            close_model(self);
            return NULL;
        }
        for (int distance = 0; distance < sizes[a]; distance++)
            row[distance] = distance ? exp(-decay * (1 + distance / (sizes[a] - 1.0))) : 1;
    }
    return self;
}

void close_model(model *self)
{
    for (int a = 0; self && a < self->axis_count; a++)
        free(self->by_distance[a]);
    if (self)
        free(self->by_distance);
    free(self);
}

void clear_model(model *self) { self->count = 0; }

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

/* Sets row to the solution of L row = the covariances of a point with those of the model. */
static void project(const model *self, const int *point, bool is_related, double *row)
{
    for (int i = 0; i < self->count; i++) {
        double covariance = is_related == self->is_related[i] ? 1 : relatedness;
        for (int a = 0; a < self->axis_count; a++)
            covariance *= self->by_distance[a][abs(point[a] - self->points[i][a])];
        row[i] = (covariance - dot(self->factor[i], row, i)) / self->factor[i][i];
    }
}

/* An awaited point is given the cost that is predicted for it. It then changes no prediction, but
 * makes those of its neighbours surer, which steers the next choice away from it. */
void add_to_model(model *self, const int *point, evidence kind, double cost)
{
    const int n = self->count;
    if (n == MODEL_CAPACITY)
        return;
    double *row = self->factor[n];
    project(self, point, kind == RELATED, row);
    row[n] = sqrt(fmax(1 + noise - dot(row, row, n), noise));
    self->whitened[n] = kind == AWAITED ? 0 : (cost - dot(row, self->whitened, n)) / row[n];
    self->points[n] = point;
    self->is_related[self->count++] = kind == RELATED;
}

double expected_improvement(const model *self, const int *point, double cost)
{
    double row[MODEL_CAPACITY];
    project(self, point, false, row);
    const double gain = cost - dot(row, self->whitened, self->count);
    const double spread = sqrt(fmax(1 - dot(row, row, self->count), 1e-9)), z = gain / spread;
    return gain * erfc(-z * M_SQRT1_2) / 2 + spread * exp(-z * z / 2) / sqrt(2 * M_PI);
}
