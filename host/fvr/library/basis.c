/* What the renderer must know of a basis, besides its transform. */
#include <stdio.h>
#include <strings.h>

#include "renderer.h"

/* The default supports are Phantom's. The Gaussian's nominal support is 3 radii, and it is 1e-7
 * of its peak at 4. At the resolved support, every basis has the same variance, and its value at
 * the centre is about 4% above that pixel's average. */
static const basis_shape shapes[] = {
    [FOURIER_BASIS_SPH] = {2, 2, 1, LEAST_SUPPORT}, [FOURIER_BASIS_WENDLAND] = {1, 2, 1, 5.5},
    [FOURIER_BASIS_WENDLAND_C4] = {1, 2, 1, 6.1},   [FOURIER_BASIS_WENDLAND_C6] = {1, 2, 1, 6.7},
    [FOURIER_BASIS_QUARTIC] = {2.5, 2.5, 1, 5.5},   [FOURIER_BASIS_QUINTIC] = {3, 3, 1, 6},
    [FOURIER_BASIS_GAUSSIAN] = {3, 3, 4.0 / 3, 6},
};

/* The Python package needs these before a library is built, so _fvr_build.py repeats them. */
static const char *const other_names[][2] = {{"cubic", "sph"},
                                             {"cubic_spline", "sph"},
                                             {"m4", "sph"},
                                             {"quartic_spline", "quartic"},
                                             {"m5", "quartic"},
                                             {"quintic_spline", "quintic"},
                                             {"m6", "quintic"},
                                             {"wendland_c2", "wendland"},
                                             {"wendlandc2", "wendland"},
                                             {"wendlandc4", "wendland_c4"},
                                             {"wendlandc6", "wendland_c6"}};

int find_kernel(const char *name)
{
    char term[256], bases[256] = "";
    const size_t length = strcspn(name, "+");
    (void)snprintf(term, sizeof term, "%s", name);
    for (size_t k = 0; k < sizeof other_names / sizeof *other_names; k++)
        if (strlen(other_names[k][0]) == length &&
            strncasecmp(name, other_names[k][0], length) == 0)
            (void)snprintf(term, sizeof term, "%s%s", other_names[k][1], name + length);
    const int id = fourier_find(term);
    if (id != FOURIER_NONE)
        return id;

    for (int other = 1; other < FOURIER_COUNT; other++)
        if (other == 1 || fourier_basis_of(other) != fourier_basis_of(other - 1))
            (void)snprintf(bases + strlen(bases), sizeof bases - strlen(bases), "%s%.*s",
                           *bases ? ", " : "", (int)strcspn(fourier_name(other), "+"),
                           fourier_name(other));
    dc_fail(DC_UNKNOWN_VARIANT,
            "no kernel is called \"%.100s\"; give one of %s, and add +f64 for double precision",
            name, bases);
    return FOURIER_NONE;
}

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
