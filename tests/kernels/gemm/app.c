/* Usage: app ARCHITECTURE. Prints what gemm_best chooses on a stand-in for such a GPU, and launches
 * it; and then why the kernel for Hopper cannot run there, if it cannot. */
#include <stdio.h>
#include <stdlib.h>

#include "gemm.h"
#include "stand_in.h"

extern stand_in controls;

int main(int argc, char **argv)
{
    static _Alignas(16) dc_bfloat16 matrix[64];
    const gemm_args args = {.m = 8, .n = 8, .k = 8, .a = matrix, .b = matrix, .c = matrix};
    controls.architecture = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
    controls.max_shared[0] = 227 << 10;
    const int id = gemm_best(gemm_find("bf16"), &args);
    const dc_status status = gemm_kernels[id](&args);
    printf("%s: %d\n", gemm_name(id), status);
    if (!gemm_can_run(gemm_find("wgmma"), &args))
        puts(dc_error());
    return 0;
}
