# Adds to each pixel its share of each spot's weight: the pixel's average of the column density.
FAMILY(splat, splat.cu)
CPU(splat_cpu.c, avx2)
CPU_FLAGS(-ffinite-math-only -fno-signed-zeros)   # so that fmaxf is one instruction
NVCC_FLAGS(--use_fast_math)                     # and likewise a root or a division
HEADER(shapes.h)
REFERENCE(splat_reference.c)

AXIS(basis, sph, wendland, wendland_c4, wendland_c6, quartic, quintic, gaussian)
AXIS(footprint, narrow = SPLAT_NARROW_BELOW, wide = SPLAT_WIDE_BELOW)   # bounds the radii
CONSTANT(int, order, DC_PASTE(BASIS, _order))

ARG(int64_t, count)
IN(splat_spot, spots, count)
ARG(splat_canvas, canvas)
IN(splat_profile, profile, 1)
ALIGNED(profile, 16)
INOUT(double, picture, canvas.height, canvas.width)
SCRATCH(int, sorted, count)                     # these two are for the CPU
SCRATCH(int, starts, splat_bins_along(canvas.width) * splat_bins_along(canvas.height) + 1)

PRECONDITION(count <= 1 << 30, "there are over 2^30 spots; draw them in parts")
PRECONDITION(splat_canvas_is_valid(canvas),
    "the canvas is wrong; keep its sides from 1 to 2^15, and its aspect over 0")

BLOCK(SPLAT_THREADS)
COVER(count)

HOOKS(splat_inputs.c)
RANDOM(picture, 0, 0)
TOLERANCE(5e-3, l2)
SIZE(count)

CHECK_CASE(ragged, count = 37, canvas.width = 45, canvas.height = 38, canvas.aspect = 0.8)
CHECK_CASE(periodic, count = 5, canvas.width = 9, canvas.height = 40, canvas.aspect = 1,
    canvas.wraps = true)
