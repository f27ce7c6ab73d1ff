/* Renders two particles with libfvr, and prints the middle row of the picture. */
#include <stdio.h>

#include "fvr.h"

enum { NX = 21, NY = 11 };

int main(void)
{
    const double positions[] = {-5, 0, 0, 5, 0, 0}, masses[] = {100, 200}, h[] = {2.5, 2.5};
    const fvr_settings settings = {.size = {NX, NY}, .view = {-10.5, 10.5, -5.5, 5.5}};
    double picture[NY][NX];
    fvr_report report;

    if (fvr_render(&settings, &(fvr_particles){2, positions, masses, h}, picture[0], &report) !=
        DC_OK) {
        (void)fprintf(stderr, "%s\n", dc_error());
        return 1;
    }
    for (int x = 0; x < NX; x += 5)
        printf("%.1f ", picture[NY / 2][x] > 0 ? picture[NY / 2][x] : 0);
    printf("\nmass %g\n", report.picture_mass);
    return 0;
}
