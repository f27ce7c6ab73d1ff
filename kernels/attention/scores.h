/* The score functions. To add one, write its function here, and add its name to the axis score in
 * attention.m4. It gets scale times the product of a query and a key, and may return -INFINITY to
 * hide that key. exact.h takes a new function on trust. */
#ifndef ATTENTION_SCORES_H
#define ATTENTION_SCORES_H

typedef struct {
    int batch, sequence, head;
    int query, key;  /* their numbers within the sequence */
    float distance;  /* how far the key is past the query, with the last of each side by side */
    float parameter; /* parameters[head], or 0 if that array is NULL */
} score_place;

DC_INLINE float plain(float score, score_place at DC_UNUSED) { return score; }

/* The parameter is the cap. */
DC_INLINE float soft_cap(float score, score_place at)
{
    return at.parameter * __tanhf(score * __fdividef(1, at.parameter));
}

/* The parameter is the slope. */
DC_INLINE float alibi(float score, score_place at)
{
    return score - at.parameter * fabsf(at.distance);
}

#endif
