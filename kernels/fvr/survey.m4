# Marks the bands that hold a particle, so that the others need no grids.
FAMILY(survey, survey.cu)
HEADER(bands.h)
REFERENCE(survey_reference.c)

AXIS(real, f32 = float, f64 = double)
CONSTANT(int, items, 16)                        # radii for each thread

ARG(int64_t, count)
IN(REAL, radii, count)
ARG(gridded_scale, scale)
INOUT(int, is_used, GRIDDED_BANDS)              # only ever set, to 1

PRECONDITION(scale.unit > 0 && scale.per_log > 0 && 0 <= scale.last && scale.last < GRIDDED_BANDS,
    "the scale is wrong; keep unit and per_log over 0, and last below GRIDDED_BANDS")

BLOCK(256)
COVER((count + ITEMS - 1) / ITEMS)

RANDOM(is_used, 0, 0)
RANDOM(radii, 0.3, 0.9)
CHECK_CASE(ragged, count = 5001, scale.unit = 0.01, scale.per_log = 5, scale.last = 42)
