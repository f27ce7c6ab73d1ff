/* The division of the work into jobs. A job is one tile of queries, of one head and one sequence.
 * It takes a step for each tile of the keys that those queries can see, from the last to the first.
 */
#ifndef ATTENTION_JOBS_H
#define ATTENTION_JOBS_H

typedef struct {
    int first, end;
} range;

/* The arguments that jobs depend on. */
typedef struct {
    int heads, queries, keys, before, after, sequences;
    int tiles; /* of queries in a plane, which is one head of one entry of the batch */
    int jobs;
    int band; /* the planes that are taken together */
    const int *query_starts, *key_starts;
} problem;

/* Rows are those of the arrays, and not of the sequence. The tiles of a sequence are counted from
 * its end, so a tile may start before the sequence does. */
typedef struct {
    int batch, sequence, head;
    range queries, keys; /* of the sequence */
    int top;             /* the tile's first row */
    int last_key, steps; /* the first step's tile of keys ends just before last_key */
} job;

DC_INLINE int clamp(int x, int low, int high) { return min(max(x, low), high); }

/* The row of k that lines up with a row of q. */
DC_INLINE int diagonal_of(const job *own, int row)
{
    return row - own->queries.end + own->keys.end;
}

DC_INLINE range keys_seen(const problem *all, const job *own, int row)
{
    const int far = 1 << 30, after = DC_IS(window) ? clamp(all->after, -far, far) : 0;
    range seen = own->keys;
    if (DC_IS(window))
        seen.first = max(seen.first, diagonal_of(own, row) - clamp(all->before, -far, far));
    seen.end = min(seen.end, DC_IS(none) ? far : diagonal_of(own, row) + 1 + after);
    return seen;
}

/* Whatever the starts hold, the range is within the array. */
DC_INLINE range rows_of(const int *starts, int sequence, int rows)
{
    range found = {0, rows};
    if (starts) {
        found.first = clamp(starts[sequence], 0, rows);
        found.end = clamp(starts[sequence + 1], found.first, rows);
    }
    return found;
}

/* This numbering needs no sum over the sequences, and leaves at most one unused tile for each. */
DC_INLINE int first_tile_of(const problem *all, int sequence)
{
    return rows_of(all->query_starts, sequence, all->queries).first / TILE_QUERIES + sequence;
}

DC_INLINE int find_sequence(const problem *all, int tile)
{
    range candidates = {0, all->sequences};
    while (candidates.end - candidates.first > 1) {
        const int middle = (candidates.first + candidates.end) / 2;
        if (first_tile_of(all, middle) <= tile)
            candidates.first = middle;
        else
            candidates.end = middle;
    }
    return candidates.first;
}

/* The jobs go through the planes in bands, whose K and V fit the L2 cache. Within a band, the tiles
 * that see the most keys come first, so that the blocks finish together. For the same reason the
 * band that is not full comes first. Returns false if the tile is unused. */
DC_INLINE bool find_job(const problem *all, int number, job *own)
{
    const int from_end = all->jobs - 1 - number, in_band = from_end % (all->band * all->tiles);
    const int first_plane = (from_end - in_band) / all->tiles;
    const int width = min(all->band, all->jobs / all->tiles - first_plane);
    const int plane = first_plane + in_band % width, tile = all->tiles - 1 - in_band / width;
    own->batch = plane / all->heads;
    own->head = plane % all->heads;
    own->sequence = find_sequence(all, tile);
    own->queries = rows_of(all->query_starts, own->sequence, all->queries);
    own->keys = rows_of(all->key_starts, own->sequence, all->keys);

    const int own_tile = tile - first_tile_of(all, own->sequence);
    if (own_tile < 0 || own_tile > (own->queries.end - own->queries.first) / TILE_QUERIES)
        return false;
    const int bottom = own->queries.end - own_tile * TILE_QUERIES;
    own->top = bottom - TILE_QUERIES;
    own->last_key = keys_seen(all, own, bottom - 1).end;
    const int first_key = keys_seen(all, own, max(own->top, own->queries.first)).first;
    own->steps = own->last_key > first_key ? (own->last_key - first_key - 1) / TILE_KEYS + 1 : 0;
    return bottom > own->queries.first;
}

DC_INLINE int first_key_of(const job *own, int step)
{
    return own->last_key - (step + 1) * TILE_KEYS;
}

#endif
