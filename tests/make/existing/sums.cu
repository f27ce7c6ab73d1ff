// A source as people have them: two kernels, lower-case macros, a launcher and a main.
#include <cuda_runtime.h>
#include <cstdio>
#include <iostream>
#include <vector>
#include "helpers.cuh"
#include "helpers.cuh"
using namespace std;

#ifndef block_size_x
#define block_size_x 64
#endif
#define max(a, b) ((a) > (b) ? (a) : (b))
#define grid 7

const int WARP = 32;
static cudaStream_t stream;
void launch(const float *in, float *out, cudaStream_t on);

#ifdef __cplusplus
extern "C" {
#endif

/* The sum of each row; { is no brace here. */
__global__ void __launch_bounds__(block_size_x, 2)
row_sums(float *sums, float *__restrict__ in, const long long rows, unsigned columns,
         Scaling scaling)
{
    static __shared__ float partial[block_size_x / WARP];
    float sum = 0;
    for (unsigned c = threadIdx.x; c < columns; c += block_size_x)
#ifdef POSITIVE
        sum += max(in[blockIdx.x * columns + c], 0.0f);
#else
        sum += in[blockIdx.x * columns + c];
#endif
    sum = warp_sum(sum);
    if (threadIdx.x % WARP == 0)
        partial[threadIdx.x / WARP] = sum;
    __syncthreads();
    if (threadIdx.x == 0 && blockIdx.x < rows) {
        for (int w = 1; w < block_size_x / WARP; w++)
            sum += partial[w];
        sums[blockIdx.x] = sum * scaling.factor + (float)scaling.shift;
    }
}

#ifdef __cplusplus
}
#endif

extern "C" __global__ void reverse(float data[], int n)
{
    extern __shared__ __align__(16) float staged[];
    staged[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = staged[n - 1 - (int)threadIdx.x];
}

void launch(const float *in, float *out, cudaStream_t on)
{
    row_sums<<<grid, block_size_x, 0, on>>>(out, const_cast<float *>(in), grid, 3, Scaling{1, 0});
}

int main()
{
    vector<float> host(100);
    launch(nullptr, nullptr, stream);
    CHECK(cudaDeviceSynchronize());
    report("done");
}
