/* Goes through the particles twice for each domain. It leaves out kernels beyond the last. */

static double place_along(const project_view *view, int a, const double *position)
{
    const project_side *side = &view->sides[a];
    double place = side->offset;
    for (int c = 0; c < 3; c++)
        place += side->axis[c] * (position[c] - view->pivot[c]);
    if (side->box > 0)
        place += side->shift - side->box * round((place - side->width / 2) / side->box);
    return place;
}

static bool fits(const project_view *view, const double *position, double reach, double padding)
{
    const double x = place_along(view, 0, position), y = place_along(view, 1, position);
    return x - reach >= -padding && x + reach <= view->sides[0].width + padding &&
           y - reach >= -padding && y + reach <= view->sides[1].width + padding;
}

static bool belongs(const project_view *view, const double *position, double h, int domain)
{
    const double reach = view->reach * fmax(h * view->support, view->least_support);
    const double padding = domain ? view->padding * pow(2, domain - 1) : 0;
    if (h <= 0 || view->wraps)
        return h > 0 && domain == 0;
    return fits(view, position, reach, fmin(padding, 2 * reach)) &&
           (domain == 0 || !fits(view, position, reach, domain > 1 ? padding / 2 : 0));
}

DC_REFERENCE
{
    int64_t next = 0;
    for (int d = 0; d < PROJECT_DOMAINS; d++) {
        double heaviest = 0;
        for (int64_t p = 0; p < count; p++)
            if (belongs(&view, positions + 3 * p, lengths[p], d))
                heaviest = fmax(heaviest, fabs(masses[p]));
        tally->exponents[d] = heaviest > 0 ? PROJECT_BIAS + (int)floor(log2(heaviest)) : 0;

        for (int64_t p = 0; p < count; p++) {
            if (!belongs(&view, positions + 3 * p, lengths[p], d))
                continue;
            for (int a = 0; a < 2; a++) {
                double place = place_along(&view, a, positions + 3 * p) - view.sides[a].pixel / 2;
                place -= place > view.periods[d][a] / 2 ? view.periods[d][a] : 0;
                sorted_positions[3 * next + 1 - a] = (REAL)(place / view.periods[d][0]);
            }
            sorted_positions[3 * next + 2] = 0;
            sorted_masses[next] = (REAL)(masses[p] / pow(2, floor(log2(heaviest))));
            sorted_radii[next++] = (REAL)(fmax(lengths[p] * view.support, view.least_support) *
                                          view.radius / view.periods[d][0]);
            tally->counts[d]++;
            tally->widened += lengths[p] * view.support < view.least_support;
        }
    }
}
