/* Times stencil_best on the three shapes in turn. */
#include <omp.h>
#include <stdio.h>

#include "stencil.h"

enum { CALLS = 3000000 };

int main(void)
{
    const stencil_args shapes[] = {{.height = 4096, .width = 4096},
                                   {.height = 262144, .width = 64},
                                   {.height = 16, .width = 1048576}};
    const int id = stencil_find("");
    for (int i = 0; i < 3; i++)
        printf("%d x %d gets %s\n", shapes[i].height, shapes[i].width,
               stencil_name(stencil_best(id, &shapes[i])));
    int tuned = 0;
    const double start = omp_get_wtime();
    for (int i = 0; i < CALLS; i++)
        tuned += stencil_best(id, &shapes[i % 3]) != id;
    printf("stencil_best takes %.3f us\n", (omp_get_wtime() - start) / CALLS * 1e6);
    return tuned == 0; /* no wisdom applied, so the figure would mean nothing */
}
