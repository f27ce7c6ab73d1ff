#include <type_traits>

namespace ops {
template <typename T, int WIDTH>
static __global__ void __launch_bounds__(128) scale(const T *x, T *y, float by, size_t n)
{
    static_assert(!std::is_integral<T>::value, "for reals");
    const auto first = (static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x) * WIDTH;
    for (int k = 0; k < WIDTH; k++)
        if (first + k < n)
            y[first + k] = x[first + k] * T(by);
}
}
