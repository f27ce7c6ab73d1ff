/* What the renderer must know of a basis, besides its transform. */
#include "renderer.h"

/* The default supports are Phantom's. The Gaussian's nominal support is 3 radii, and it is 1e-7
 * of its peak at 4. */
static const basis_shape shapes[] = {
    [FOURIER_BASIS_SPH] = {2, 2, 1},
    [FOURIER_BASIS_WENDLAND] = {1, 2, 1},
    [FOURIER_BASIS_WENDLAND_C4] = {1, 2, 1},
    [FOURIER_BASIS_WENDLAND_C6] = {1, 2, 1},
    [FOURIER_BASIS_QUARTIC] = {2.5, 2.5, 1},
    [FOURIER_BASIS_QUINTIC] = {3, 3, 1},
    [FOURIER_BASIS_GAUSSIAN] = {3, 3, 4.0 / 3},
};

/* A basis that is not listed is treated like the Gaussian: its radius is h. */
const basis_shape *shape_of_variant(int id)
{
    const size_t basis = (size_t)fourier_basis_of(id);
    const bool is_listed = basis < sizeof shapes / sizeof *shapes && shapes[basis].reach > 0;
    return &shapes[is_listed ? basis : FOURIER_BASIS_GAUSSIAN];
}

int variant_like(int id, int real, int radius)
{
    int found = FOURIER_NONE;
    for (int other = FOURIER_COUNT - 1; other > FOURIER_NONE; other--)
        if (fourier_basis_of(other) == fourier_basis_of(id) && fourier_real_of(other) == real &&
            fourier_radius_of(other) == radius && (fourier_built(other) || !fourier_built(found)))
            found = other;
    return found;
}
