// Uses generated headers from C++: prints "12 24 36 72".
#include <cstdio>
#include <vector>

#include "blend.h"
#include "chains.h"
#include "diecast/operations.h"
#include "numbers.h"
#include "qmatvec.h"
#include "reduce.h"
#include "staged.h"

int main()
{
    std::vector<float> x{1, 2, 3}, y{10, 20, 30};
    blend_args args{};
    args.n = 3;
    args.alpha = 2;
    args.x = x.data();
    args.y = y.data();

    float sum = 0;
    reduce_args total{};
    total.n = 3;
    total.values = y.data();
    total.result = &sum;

    if (blend_run(blend_find("plus+f32"), &args) != DC_OK ||
        reduce_run(reduce_find("sum+f32"), &total) != DC_OK ||
        kernels[BLEND_NONE](&args) != DC_UNKNOWN_VARIANT) {
        std::fprintf(stderr, "%s\n", dc_error());
        return 1;
    }
    std::printf("%g %g %g %g\n", y[0], y[1], y[2], DC_OP(float, abs)(sum));
}
