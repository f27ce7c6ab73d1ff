DC_KERNEL
{
    const int i = (int)(blockIdx.x * 32 + threadIdx.x);
    if (i >= n)
        return;
    const point p = points[order[i]];
    vectors[i] = make_float4(sqrtf(dc_half_to_float(halves[i])), bias ? *bias : 9, 0, 1);
    waves[i].re = p.x * p.y;
    waves[i].im = p.y;
    bytes[i] = (uint8_t)(bits[i] >> 56);
}
