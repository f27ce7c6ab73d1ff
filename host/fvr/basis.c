/* What the renderer must know of a basis, besides its transform. */
#include <string.h>

#include "fvr.h"

/* The default supports are Phantom's. The Gaussian's nominal support is 3 radii, and it is 1e-7
 * of its peak at 4. */
static const basis_shape shapes[] = {
    {"sph", 2, 2, 1},
    {"wendland", 1, 2, 1},
    {"wendland_c4", 1, 2, 1},
    {"wendland_c6", 1, 2, 1},
    {"quartic", 2.5, 2.5, 1},
    {"quintic", 3, 3, 1},
    {"gaussian", 3, 3, 4.0 / 3},
};

/* A basis that is not listed is treated like the last: its radius is h. */
const basis_shape *shape_of_variant(int id)
{
    const char *name = fourier_name(id);
    const size_t length = strcspn(name, "+");
    const basis_shape *shape = shapes, *last = shapes + sizeof shapes / sizeof *shapes - 1;
    while (shape < last && !(strlen(shape->name) == length && !strncmp(shape->name, name, length)))
        shape++;
    return shape;
}
