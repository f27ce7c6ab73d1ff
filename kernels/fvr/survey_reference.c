DC_REFERENCE
{
    for (int band = 0; band <= scale.last; band++) {
        const double low = gridded_radius_at(scale, band);
        const double high = band < scale.last ? gridded_radius_at(scale, band + 1) : HUGE_VAL;
        for (int64_t p = 0; p < count; p++)
            is_used[band] |= low <= (double)radii[p] && (double)radii[p] < high;
    }
}
