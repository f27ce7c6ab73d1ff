# The tutorial's stencil at radius 3, recast with the choices that an expert would want tuned.
FAMILY(stencil, stencil.cu)
REFERENCE(reference.c)
WISDOM(stencil.wisdom)

SEARCH(block_x, 32, 8, 16, 64, 128, 256)
SEARCH(block_y, 8, 1, 2, 4, 16, 32)
SEARCH(tile_x, 1, 2, 3, 4, 6, 8)                # the results of one thread
SEARCH(tile_y, 1, 2, 3, 4, 6, 8, 12, 16)
SEARCH(strided, 0, 1)                           # a thread's columns are a block's width apart
SEARCH(staged, 0, 1)                            # the block's pixels go through shared memory
SEARCH(padded, 0, 1)                            # whose rows get an extra column
SEARCH(streaming, 0, 1)                         # results are stored past the cache
SEARCH(occupancy, 0, 2, 4)                      # blocks on a multiprocessor; 0 leaves it to nvcc

CONSTANT(int, threads, BLOCK_X * BLOCK_Y)
CONSTANT(int, shared_bytes,
    (BLOCK_X * TILE_X + 6 + PADDED) * (BLOCK_Y * TILE_Y + 6) * sizeof(float))
REQUIRE(32 <= threads && threads <= 1024 && threads * occupancy <= 2048)
REQUIRE(tile_x * tile_y <= 32)
REQUIRE(!staged || shared_bytes <= 49152)
REQUIRE((staged || !padded) && (tile_x > 1 || !strided))

ARG(int, height)
ARG(int, width)
IN(float, weights, 7, 7)
IN(float, image, height, width)
OUT(float, result, height, width)
SIZE(height, width)

BLOCK(BLOCK_X, BLOCK_Y)
COVER((width + TILE_X - 1) / TILE_X, (height + TILE_Y - 1) / TILE_Y)

CHECK_CASE(ragged, height = 37, width = 53)
CASE(square, height = 4096, width = 4096)
CASE(tall, height = 262144, width = 64)
CASE(wide, height = 16, width = 1048576)
