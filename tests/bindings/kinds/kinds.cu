DC_KERNEL
{
    const int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const float4 point = points ? points[i] : make_float4(0, 0, 0, 0);
    moved[i] =
        make_float2(fmaxf(point.x + offset.x, limits.low), fminf(point.w + offset.y, limits.high));
    stamps[i] = is_on ? stamp : 0;
    if (phases) {
        const dc_complex64 old = phases[i];
        phases[i].re = old.re * turn.re - old.im * turn.im;
        phases[i].im = old.re * turn.im + old.im * turn.re;
    }
    if (tags)
        tags[i].weight *= (float)tags[i].count++;
    if (halves)
        halves[i] = dc_float_to_half(2 * dc_half_to_float(halves[i]));
}
