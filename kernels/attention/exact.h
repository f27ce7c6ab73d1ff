/* One row of the answer, in double and by the definition. The reference and the hooks use it. */
#ifndef ATTENTION_EXACT_H
#define ATTENTION_EXACT_H

#include "scores.h"

typedef struct {
    TYPE *first;
    int64_t batch_stride, head_stride, row_stride;
} strided;

typedef struct {
    strided q, k, v, o;
    float *log_sums;
    const float *parameters;
    const int *query_starts, *key_starts;
    int heads, kv_heads, queries, keys, before, after;
    double scale;
} arguments;

#define STRIDED(x)                                                     \
    {                                                                  \
        (TYPE *)(x), x##_batch_stride, x##_head_stride, x##_row_stride \
    }
#define ARGUMENTS                                                                           \
    {                                                                                       \
        STRIDED(q), STRIDED(k), STRIDED(v), STRIDED(o), log_sums, parameters, query_starts, \
            key_starts, heads, kv_heads, queries, keys, before, after, scale                \
    }

static TYPE *row_of(const strided *array, int batch, int head, int row)
{
    return array->first + batch * array->batch_stride + head * array->head_stride +
           row * array->row_stride;
}

static bool is_seen(const arguments *all, int distance)
{
    return DC_IS(causal)   ? distance <= 0
           : DC_IS(window) ? -distance <= all->before && distance <= all->after
                           : true;
}

/* The shipped score functions by their definitions. Any other is taken as it is written. */
static double exact_score(const TYPE *query, const TYPE *key, double scale, score_place at)
{
    double x = 0;
    for (int i = 0; i < HEAD_SIZE; i++)
        x += scale * DC_WIDEN(TYPE, query[i]) * DC_WIDEN(TYPE, key[i]);
    return DC_IS(plain)      ? x
           : DC_IS(soft_cap) ? at.parameter * tanh(x / at.parameter)
           : DC_IS(alibi)    ? x - at.parameter * fabs((double)at.distance)
                             : SCORE((float)x, at);
}

/* The first pass over the keys finds the largest score, and the second takes the sums. */
static void compute_row(const arguments *all, int batch, int head, int sequence, int row)
{
    const int *queries =
        all->query_starts ? &all->query_starts[sequence] : (int[]){0, all->queries};
    const int *keys = all->key_starts ? &all->key_starts[sequence] : (int[]){0, all->keys};
    const int kv_head = head / (all->heads / all->kv_heads);
    double largest = -INFINITY, sum = 0, outputs[HEAD_SIZE] = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (int key = keys[0]; key < keys[1]; key++) {
            const int distance = (queries[1] - row) - (keys[1] - key);
            if (!is_seen(all, distance))
                continue;
            const double score = exact_score(
                row_of(&all->q, batch, head, row), row_of(&all->k, batch, kv_head, key), all->scale,
                (score_place){batch, sequence, head, row - queries[0], key - keys[0],
                              (float)distance, all->parameters ? all->parameters[head] : 0});
            largest = fmax(largest, score);
            if (pass == 0 || score == -INFINITY)
                continue;
            const double weight = exp(score - largest);
            const TYPE *value = row_of(&all->v, batch, kv_head, key);
            sum += weight;
            for (int i = 0; i < HEAD_SIZE; i++)
                outputs[i] += weight * DC_WIDEN(TYPE, value[i]);
        }
    }
    for (int i = 0; i < HEAD_SIZE; i++)
        row_of(&all->o, batch, head, row)[i] =
            DC_NARROW(TYPE, (float)(sum == 0 ? 0 : outputs[i] / sum));
    if (all->log_sums)
        all->log_sums[((int64_t)batch * all->heads + head) * all->queries + row] =
            (float)(largest + log(sum));
}

#endif
