/* A ball that is dense in the middle, where its radii are smallest, as in a simulation. */
DC_INPUTS
{
    for (int64_t p = 0; p < count; p++) {
        const double distance = 4 * dc_random() * dc_random(), angle = 2 * M_PI * dc_random();
        positions[3 * p] = (REAL)(distance * cos(angle));
        positions[3 * p + 1] = (REAL)(distance * sin(angle));

        /* Rounding may put a radius at the border of two bands in either. */
        const double place = gridded_place(scale, 0.02 * (1 + distance) * (1 + dc_random()));
        if (RADIUS)
            radii[p] = (REAL)gridded_radius_at(scale, floor(place) + 0.01 + 0.98 * fmod(place, 1));
    }
}
