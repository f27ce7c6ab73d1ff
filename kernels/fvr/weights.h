/* What the GPU and the CPU share of the family weigh. A step takes the frequencies (i, j) and
 * (-i, j), which share K.
 *
 * A plane's FFT Z is that of A + iB, for two real layers. With w = (Ka - i Kb) / 2, the sum of Ka
 * times A's FFT and Kb times B's is w Z(k) + conj(w Z(-k)). */
#ifndef WEIGH_WEIGHTS_H
#define WEIGH_WEIGHTS_H

/* An entry that is not a number gives no number. */
DC_INLINE float look_up(const float *transform, float entry)
{
    const float last = WEIGH_ENTRIES - 2, place = fabsf(entry) > last ? last : fabsf(entry);
    const int below = (int)(place < last ? place : last);
    return transform[below] + (place - (float)below) * (transform[below + 1] - transform[below]);
}

/* 1 over the transform of the Kaiser-Bessel window. */
DC_INLINE float undo_window(int frequency, int cells, int width, float beta)
{
    const float angle = (float)M_PI * (float)(width * frequency) / (float)cells;
    const float root = sqrtf(beta * beta - angle * angle);
    return root / beta * expf(angle * angle / (beta + root));
}

DC_INLINE void add_product(float2 *sum, float2 w, float2 ahead, float2 behind)
{
    sum->x += w.x * (ahead.x + behind.x) - w.y * (ahead.y + behind.y);
    sum->y += w.x * (ahead.y - behind.y) + w.y * (ahead.x - behind.x);
}

#endif
