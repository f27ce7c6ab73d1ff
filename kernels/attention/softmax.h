/* The softmax, a tile of keys at a time, in the registers in which wgmma leaves the scores. A
 * thread has part of two rows, 8 apart, and shares them with the other three threads of its quad.
 */
#ifndef ATTENTION_SOFTMAX_H
#define ATTENTION_SOFTMAX_H

#include <float.h>

#include "jobs.h"
#include "scores.h"

enum { OWN_SCORES = TILE_KEYS / 2, OWN_OUTPUTS = HEAD_SIZE / 2 };

/* Which of its two rows a thread's sum i is in, and how far past the thread's first column. */
DC_INLINE int row_of_sum(int i) { return i / 2 % 2; }
DC_INLINE int column_of(int i) { return i / 4 * 8 + i % 2; }
DC_INLINE int own_lane(void) { return (int)(threadIdx.x % 32); }

typedef struct {
    const job *own;
    int row;
    range seen[2];
    float scale, parameter;
    float largest[2];   /* of the scores so far */
    float sums[2];      /* of this thread's weights, which are relative to the largest score */
    float rescaling[2]; /* of the earlier weights, in the last step */
} softmax;

/* Plain scores are scaled later, along with the change of base. */
DC_INLINE float late_scale(const softmax *self) { return DC_IS(plain) ? self->scale : 1; }

DC_INLINE void apply_score_function(const softmax *self, float *scores, int first_key)
{
    const job *own = self->own;
    const float distance = (float)(first_key - diagonal_of(own, self->row));
    DC_UNROLL
    for (int i = 0; i < (DC_IS(plain) ? 0 : OWN_SCORES); i++) {
        const score_place at = {own->batch,
                                own->sequence,
                                own->head,
                                self->row + 8 * row_of_sum(i) - own->queries.first,
                                first_key + column_of(i) - own->keys.first,
                                distance + (float)(column_of(i) - 8 * row_of_sum(i)),
                                self->parameter};
        scores[i] = SCORE(scores[i] * self->scale, at);
    }
}

/* Only a tile at the edge of what the warp can see costs anything. */
DC_INLINE void apply_mask(const softmax *self, float *scores, int first_key)
{
    const int last_key = first_key + column_of(OWN_SCORES - 1);
    if (!__any_sync(~0U, first_key < self->seen[1].first || last_key >= self->seen[0].end))
        return;
    DC_UNROLL
    for (int i = 0; i < OWN_SCORES; i++) {
        const range *seen = &self->seen[row_of_sum(i)];
        if (column_of(i) < seen->first - first_key || column_of(i) >= seen->end - first_key)
            scores[i] = -INFINITY;
    }
}

/* Turns a tile's products into weights, in place. A weight is 2^(score * factor - offset), which is
 * a multiply-add and one more instruction. */
DC_INLINE void weigh(softmax *self, float *scores, int step)
{
    const int first_key = first_key_of(self->own, step) + own_lane() % 4 * 2;
    apply_score_function(self, scores, first_key);
    apply_mask(self, scores, first_key);

    const float factor = late_scale(self) * 1.44269504F;
    float parts[2][2] = {{self->largest[0], scores[1]}, {self->largest[1], scores[3]}}, offsets[2];
    DC_UNROLL
    for (int i = 0; i < OWN_SCORES; i++)
        parts[row_of_sum(i)][i % 2] = fmaxf(parts[row_of_sum(i)][i % 2], scores[i]);
    DC_UNROLL
    for (int which = 0; which < 2; which++) {
        float largest = fmaxf(parts[which][0], parts[which][1]);
        largest = fmaxf(largest, __shfl_xor_sync(~0U, largest, 1));
        largest = fmaxf(largest, __shfl_xor_sync(~0U, largest, 2));
        self->rescaling[which] = exp2f((self->largest[which] - largest) * factor);
        self->largest[which] = largest;
        offsets[which] = largest * factor;
    }

    /* The rounding of a large offset would make the weights overflow, so subtract first. */
    if (__any_sync(~0U, fmaxf(fabsf(offsets[0]), fabsf(offsets[1])) > 1024)) {
        offsets[0] = offsets[1] = 0;
        DC_UNROLL
        for (int i = 0; i < OWN_SCORES; i++)
            scores[i] -= self->largest[row_of_sum(i)];
    }

    float sums[2] = {0, 0};
    DC_UNROLL
    for (int i = 0; i < OWN_SCORES; i++) {
        scores[i] = exp2f(fmaf(scores[i], factor, -offsets[row_of_sum(i)]));
        sums[row_of_sum(i)] += scores[i];
    }
    self->sums[0] = fmaf(self->sums[0], self->rescaling[0], sums[0]);
    self->sums[1] = fmaf(self->sums[1], self->rescaling[1], sums[1]);
}

/* The largest score starts finite, so that a row which sees nothing gets weights of 0. */
DC_INLINE softmax start_softmax(const problem *all, const job *own, int row, float scale,
                                const float *parameters)
{
    const softmax fresh = {own,
                           row,
                           {keys_seen(all, own, row), keys_seen(all, own, row + 8)},
                           scale,
                           parameters && !DC_IS(plain) ? parameters[own->head] : 0,
                           {-FLT_MAX, -FLT_MAX},
                           {0, 0},
                           {0, 0}};
    return fresh;
}

/* Each thread of a quad has 4 bytes of each of four pieces of 16. Afterwards it has one piece. */
DC_INLINE void transpose_in_quad(uint32_t *words)
{
    DC_UNROLL
    for (int i = 0; i < 4; i++) {
        const int bit = 1 + i / 2, low = i % 2 * (3 - bit), high = low + bit;
        const bool is_high = own_lane() & bit;
        const uint32_t got = __shfl_xor_sync(~0U, is_high ? words[low] : words[high], bit);
        words[low] = is_high ? got : words[low];
        words[high] = is_high ? words[high] : got;
    }
}

/* Divides the outputs by the sums, and stores them in a plane of o, and of log_sums if there is
 * one.
 */
DC_INLINE void finish_rows(const softmax *self, const float *outputs, TYPE *plane, int64_t stride,
                           float *log_sums)
{
    DC_UNROLL
    for (int which = 0; which < 2; which++) {
        const int row = self->row + 8 * which;
        const bool is_inside = row >= self->own->queries.first;
        float sum = self->sums[which];
        sum += __shfl_xor_sync(~0U, sum, 1);
        sum += __shfl_xor_sync(~0U, sum, 2);
        if (log_sums && is_inside && own_lane() % 4 == 0)
            log_sums[row] = self->largest[which] * late_scale(self) + __logf(sum);

        const float inverse = sum == 0 ? 0 : __fdividef(1, sum);
        DC_UNROLL
        for (int column = 0; column < HEAD_SIZE; column += 32) {
            uint32_t words[4];
            DC_UNROLL
            for (int i = 0; i < 4; i++) {
                const float *pair = &outputs[column / 2 + 4 * i + 2 * which];
                words[i] = dc_pack(TYPE, pair[0] * inverse, pair[1] * inverse);
            }
            transpose_in_quad(words);
            if (is_inside)
                ((uint4 *)&plane[row * stride + column])[own_lane() % 4] =
                    make_uint4(words[0], words[1], words[2], words[3]);
        }
    }
}

#endif
