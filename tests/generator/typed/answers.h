/* What both the kernel and the CPU body compute. */
const measured four = {4, 0.5F};
out[0] = (double)parabola_REAL(4);
out[1] = parabola_double(1 + 1e-4) + 2;
out[2] = (double)parabola_measured(four).value;
out[3] = (double)DC_FORMULA(measured, parabola)(four).error;
out[4] = (double)sphere(2, 3, 6);
out[5] = (double)bent(8);
out[6] = min_int(17, 29);
out[7] = (double)min_float3(make_float3(1, 8, 3), make_float3(4, 9, 2)).y;

int4 v = make_int4(1, 2, 3, 4);
int reads = 0;
const int3 reversed = DC_SWIZZLE(int4, (reads++, v), z, y, x);
const float4 spread = DC_SWIZZLE(float2, make_float2(5, 6), y, y, x, y);
DC_SET_SWIZZLE(int4, v, DC_SWIZZLE(int4, v, y, x), x, y);
DC_SET_SWIZZLE(int4, *(reads++, &v), make_int2(7, 8), w, z);
const double lanes[] = {(double)reversed.x, (double)reversed.y, (double)reversed.z,
                        (double)spread.x,   (double)spread.y,   (double)spread.z,
                        (double)spread.w,   (double)v.x,        (double)v.y,
                        (double)v.z,        (double)v.w,        (double)reads};
for (int i = 0; i < 12; i++)
    out[8 + i] = lanes[i];
out[20] = sizeof sphere(0, 0, 0);
out[21] = DC_OP(long, square)(1L << 31) == 1L << 62;
out[22] = (double)bounced_float3(make_float3(1, 2, 3), make_float3(0, 1, 0)).y;
out[23] = DC_SWIZZLE(int2, bounced_int2(make_int2(4, 5), make_int2(1, 0)), y, x).y;
out[24] = (double)unit_dc_complex64(DC_OP(dc_complex64, make)(3, -4)).im;
out[25] = (double)unit_float2(make_float2(3, -4)).y;
