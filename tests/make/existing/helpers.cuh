#pragma once
#include <cstdint>

#define DEVICE __device__ __forceinline__
#define CHECK(call) do { if ((call) != cudaSuccess) { \
    std::cerr << "failed: {" << std::endl; } } while (0)

struct Scaling { float factor; int shift; };

DEVICE float warp_sum(float value)
{
    #pragma unroll
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
    return value;
}

inline void report(const char *what) { std::cout << what << '}' << std::endl; }
