__global__ void clip(float *values, float limit, int n)
{
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] = fminf(values[i], limit);
}
