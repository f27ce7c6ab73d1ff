#include <stdio.h>
#include "blend.h"

int main(void)
{
    float x[] = {1, 2, 3}, y[] = {10, 20, 30};
    dc_where on = blend_where();
    void *dx = dc_upload(on, x, sizeof x), *dy = dc_upload(on, y, sizeof y);
    blend_args args = {.dc = on, .n = 3, .alpha = 2, .x = dx, .y = dy};
    int id = blend_find("plus+f32");

    if (!dx || !dy || kernels[id](&args) != DC_OK || dc_download(on, y, dy, sizeof y) != DC_OK) {
        fprintf(stderr, "%s\n", dc_error());
        return 1;
    }
    printf("%g %g %g\n", y[0], y[1], y[2]);
    dc_free(on, dx);
    dc_free(on, dy);
}
