/* A weighted sum over the 7 by 7 neighbours of each pixel. The edge pixels are repeated. */
#define RADIUS 3
#define SIDE (2 * RADIUS + 1)
#define SPAN_X (BLOCK_X * TILE_X)
#define SPAN_Y (BLOCK_Y * TILE_Y)

/* Where a thread's result i is, from the left of the block. */
#define COLUMN(i) (STRIDED ? (int)threadIdx.x + BLOCK_X * (i) : (int)threadIdx.x * TILE_X + (i))

DC_INLINE float pixel_at(const float *image, int height, int width, int y, int x)
{
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

DC_KERNEL_AT_OCCUPANCY(OCCUPANCY)
{
    const int left = (int)blockIdx.x * SPAN_X, top = (int)blockIdx.y * SPAN_Y;
    const int first_row = (int)threadIdx.y * TILE_Y;
#if STAGED
    __shared__ float stage[SPAN_Y + 2 * RADIUS][SPAN_X + 2 * RADIUS + PADDED];
    for (int y = (int)threadIdx.y; y < SPAN_Y + 2 * RADIUS; y += BLOCK_Y)
        for (int x = (int)threadIdx.x; x < SPAN_X + 2 * RADIUS; x += BLOCK_X)
            stage[y][x] = pixel_at(image, height, width, top + y - RADIUS, left + x - RADIUS);
    __syncthreads();
#define PIXEL(y, x) stage[y][x]
#else
#define PIXEL(y, x) pixel_at(image, height, width, top + (y)-RADIUS, left + (x)-RADIUS)
#endif

    /* Each row of pixels is read once, and added to every result that it touches. */
    float sums[TILE_Y][TILE_X] = {{0}};
    DC_UNROLL
    for (int y = 0; y < TILE_Y + 2 * RADIUS; y++) {
        DC_UNROLL
        for (int k = 0; k < TILE_X * SIDE; k++) {
            const float pixel = PIXEL(first_row + y, COLUMN(k / SIDE) + k % SIDE);
            DC_UNROLL
            for (int j = 0; j < SIDE; j++)
                if (y - j >= 0 && y - j < TILE_Y)
                    sums[y - j][k / SIDE] += weights[j * SIDE + k % SIDE] * pixel;
        }
    }

    DC_UNROLL
    for (int k = 0; k < TILE_Y * TILE_X; k++) {
        const int y = top + first_row + k / TILE_X, x = left + COLUMN(k % TILE_X);
        if (y < height && x < width && STREAMING)
            __stcs(&result[y * width + x], sums[k / TILE_X][k % TILE_X]);
        else if (y < height && x < width)
            result[y * width + x] = sums[k / TILE_X][k % TILE_X];
    }
}
