/* Prints the spectrum of two particles along one axis, with the basis named on the command line.
 * `make examples` builds it: build/bin/spectrum wendland */
#include <stdio.h>

#include "fourier.h"

enum { SAMPLES = 16 };

int main(int argc, char **argv)
{
    const float positions[] = {-0.5F, 0, 0, 0.5F, 0, 0}, masses[] = {1, 1}, radii[] = {0.2F, 0.2F};
    float spectrum[SAMPLES][2] = {{0}};
    int id = fourier_find(argc > 1 ? argv[1] : "sph");
    if (id != FOURIER_NONE && fourier_real_of(id) != FOURIER_REAL_F32) {
        (void)fprintf(stderr, "these arrays are float; choose an f32 variant\n");
        return 1;
    }

    dc_where on = fourier_where();
    void *memory[] = {dc_upload(on, positions, sizeof positions),
                      dc_upload(on, masses, sizeof masses), dc_upload(on, radii, sizeof radii),
                      dc_upload(on, spectrum, sizeof spectrum)};
    const fourier_args *args = &(fourier_args){
        .dc = on,
        .positions = memory[0],
        .masses = memory[1],
        .radii = memory[2],
        .end_term = 2,
        .u_axis = {1, 0, 0},
        .v_axis = {0, 1, 0},
        .step = {0.25, 0.25},
        .cutoff = {SAMPLES / 2, 1},
        .samples = {SAMPLES, 1},
        .spectrum = memory[3],
    };

    bool ok = memory[0] && memory[1] && memory[2] && memory[3] && kernels[id](args) == DC_OK &&
              dc_download(on, spectrum, memory[3], sizeof spectrum) == DC_OK;
    if (!ok)
        (void)fprintf(stderr, "%s\n", dc_error());
    for (int i = 0; ok && i < args->cutoff.x; i++)
        printf("F(%.2f) = %7.4f\n", i * args->step.x, spectrum[i][0]);
    for (int i = 0; i < 4; i++)
        dc_free(on, memory[i]);
    return !ok;
}
