# Adds spots to a picture through a pyramid of tiles, so that a spot does not cost its area. A pixel
# gets its average of the column density, or in a slice the density at its centre.
FAMILY(splat_large, splat_large.cu)
CPU(splat_large_cpu.c, avx2)
CPU_FLAGS(-ffinite-math-only -fno-signed-zeros)   # so that fmaxf is one instruction
NVCC_FLAGS(--use_fast_math)                     # and likewise a root or a division
HEADER(shapes.h)
REFERENCE(splat_reference.c)

AXIS(basis, sph, wendland, wendland_c4, wendland_c6, quartic, quintic, gaussian)
FLAG(slice)                                     # a slice takes spots of any size
CONSTANT(int, order, DC_PASTE(BASIS, _order))

ARG(int64_t, count)
IN(splat_spot, spots, count)
ARG(int, sign)                                  # only spots whose weight has this sign are drawn
ARG(splat_canvas, canvas)
IN(splat_profile, profile, 1)
INOUT(double, picture, canvas.height, canvas.width)
DERIVED(splat_pyramid, pyramid, splat_plan_pyramid(canvas))
SCRATCH(double, tiles, splat_plan_pyramid(canvas).tiles * (SPLAT_NODES * SPLAT_NODES))
SCRATCH(double, doubts, splat_plan_pyramid(canvas).tiles)

PRECONDITION(splat_canvas_is_valid(canvas),
    "the canvas is wrong; keep its sides from 1 to 2^15, and its aspect over 0")

BLOCK(SPLAT_THREADS)
GRID(min(count + (int64_t)canvas.width * canvas.height / 4096, DC_RESIDENT_BLOCKS))
COOPERATIVE()

HOOKS(splat_inputs.c)
RANDOM(picture, 0, 0)
TOLERANCE(1e-3, l2)
SIZE(count)

CHECK_CASE(ragged, count = 3, sign = 1, canvas.width = 45, canvas.height = 38, canvas.aspect = 1.3)
CHECK_CASE(periodic, count = 1, sign = 1, canvas.width = 41, canvas.height = 20, canvas.aspect = 1,
    canvas.wraps = true)
ONLY_IF(periodic, ORDER == sph_order)
