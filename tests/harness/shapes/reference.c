DC_REFERENCE
{
    for (int i = 0; i < n; i++) {
        const double root = pow((double)dc_half_to_float(halves[i]), 0.5);
        vectors[i] = (float4){(float)root, bias ? bias[0] : 9, 0, 1};
        waves[i] = (dc_complex128){points[order[i]].y * points[order[i]].x, points[order[i]].y};
        bytes[i] = (uint8_t)(bits[i] / (UINT64_C(1) << 56));
    }
}
