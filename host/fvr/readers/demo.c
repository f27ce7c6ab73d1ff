/* The built-in model: a spiral galaxy of mass 1 with a companion. It is drawn, not simulated. */
#include <stdlib.h>

#include "readers.h"

enum { DISC = 30000, ARMS = 42000, BULGE = 14000, COMPANION = 4000, KNOTS = 250, KNOT = 40 };
enum { PARTICLES = DISC + ARMS + BULGE + COMPANION + KNOTS * KNOT };

typedef struct {
    const request *asked;
    sink to;
    int count;
    unsigned short seed[3];
    dc_status status;
} model;

static double uniform(model *galaxy) { return erand48(galaxy->seed); }

static double normal(model *galaxy)
{
    double length = sqrt(-2 * log(1 - uniform(galaxy)));
    return length * cos(2 * M_PI * uniform(galaxy));
}

/* Adds a particle near centre, with a normal scatter in and out of the plane. */
static void scatter(model *galaxy, const double centre[2], double across, double up, double h)
{
    double values[QUANTITIES] = {[MASS] = 1.0 / PARTICLES, [LENGTH] = h};
    values[X] = centre[X] + across * normal(galaxy);
    values[Y] = centre[Y] + across * normal(galaxy);
    values[Z] = up * normal(galaxy);
    for (int q = MASS; q <= LENGTH; q++)
        values[q] = galaxy->asked->constants[q] != 0 ? galaxy->asked->constants[q] : values[q];
    if (galaxy->status == DC_OK && galaxy->count % galaxy->asked->ranks == galaxy->asked->rank)
        galaxy->status = galaxy->to.take(galaxy->to.context, galaxy->count, values);
    galaxy->count++;
}

/* A point on one of two logarithmic arms; gives its distance from the centre. */
static double place_on_arm(model *galaxy, double point[2])
{
    double along = uniform(galaxy), radius = 1 + 9 * along * along;
    double angle = 3.1 * log(radius) + (uniform(galaxy) < 0.5 ? 0 : M_PI);
    point[X] = radius * cos(angle);
    point[Y] = radius * sin(angle);
    return radius;
}

/* A ball whose density falls more slowly than a Gaussian's. */
static void add_ball(model *galaxy, const double centre[2], double core, int count)
{
    for (int p = 0; p < count; p++) {
        double width = core * exp(1.9 * uniform(galaxy));
        scatter(galaxy, centre, width, 0.7 * width, 0.4 * width);
    }
}

dc_status make_galaxy(const request *asked, sink to)
{
    const double origin[] = {0, 0}, companion[] = {7.4, 8.2};
    model galaxy = {.asked = asked, .to = to, .seed = {5, 1, 9}};
    double point[2];

    for (int p = 0; p < DISC; p++)
        scatter(&galaxy, origin, 2 + 2.4 * uniform(&galaxy), 0.2, 0.55);
    for (int p = 0; p < ARMS; p++) {
        double width = 0.1 + 0.055 * place_on_arm(&galaxy, point);
        scatter(&galaxy, point, width, 0.1, 0.55 * width);
    }
    for (int k = 0; k < KNOTS; k++) {
        double radius = place_on_arm(&galaxy, point), width = 0.03 + 0.1 * uniform(&galaxy);
        point[X] += 0.07 * radius * normal(&galaxy);
        point[Y] += 0.07 * radius * normal(&galaxy);
        for (int p = 0; p < KNOT; p++)
            scatter(&galaxy, point, width, width, width);
    }
    add_ball(&galaxy, origin, 0.15, BULGE);
    add_ball(&galaxy, companion, 0.12, COMPANION);
    return galaxy.status;
}
