/* Goes through the particles twice for each group. It leaves out kernels beyond the last domain. */

static double place_along(const project_view *view, int a, const double *position)
{
    const project_side *side = &view->sides[a];
    double place = side->offset;
    for (int c = 0; c < 3; c++) {
        const double apart = position[c] - view->pivot[c], box = view->box[c];
        place += side->axis[c] * (box > 0 ? apart - box * round(apart / box) : apart);
    }
    if (side->box > 0)
        place -= side->box * round((place - side->width / 2) / side->box);
    return place + side->shift;
}

static bool fits(const project_view *view, const double *position, double reach, double padding)
{
    const double x = place_along(view, 0, position), y = place_along(view, 1, position);
    return view->wraps || (x - reach >= -padding && x + reach <= view->sides[0].width + padding &&
                           y - reach >= -padding && y + reach <= view->sides[1].width + padding);
}

static double reach_of(const project_view *view, double h)
{
    return view->reach * fmax(h * view->support, view->least_support);
}

static bool belongs(const project_view *view, const double *position, double h, int group)
{
    const double reach = reach_of(view, h), z = place_along(view, 2, position);
    const double pixels = reach / fmin(view->sides[0].canvas_pixel, view->sides[1].canvas_pixel);
    const double padding = group ? view->padding * pow(2, group - 1) : 0;
    if (h <= 0 || !fits(view, position, reach, 2 * reach) ||
        (view->extent == PROJECT_SLAB && (z < 0 || z >= view->sides[2].width)) ||
        (view->extent == PROJECT_SLICE && fabs(z) >= reach))
        return false;
    if (view->extent == PROJECT_SLICE)
        return group == PROJECT_DOMAINS + SPLAT_LARGE;
    if (reach / view->reach < view->spots_below)
        return group ==
               PROJECT_DOMAINS + (pixels >= SPLAT_NARROW_BELOW) + (pixels >= SPLAT_WIDE_BELOW);
    return group < PROJECT_DOMAINS && fits(view, position, reach, padding) &&
           (group == 0 || !fits(view, position, reach, group > 1 ? padding / 2 : 0));
}

static splat_spot spot_at(const project_view *view, const double *position, double mass, double h)
{
    const double width = view->sides[0].canvas_pixel, height = view->sides[1].canvas_pixel;
    const double reach = reach_of(view, h);
    const bool is_slice = view->extent == PROJECT_SLICE;
    return (splat_spot){place_along(view, 0, position) / width,
                        place_along(view, 1, position) / height,
                        mass / (width * height) / (is_slice ? reach : 1),
                        is_slice ? (float)(fabs(place_along(view, 2, position)) / reach) : 0,
                        (float)(reach / width)};
}

static double mass_of(const double *masses, const double *factors, int64_t p)
{
    return factors ? masses[p] * factors[p] : masses[p];
}

DC_REFERENCE
{
    int64_t next = 0;
    for (int g = 0; g < PROJECT_GROUPS; g++) {
        double heaviest = 0;
        for (int64_t p = 0; p < count; p++)
            if (belongs(&view, positions + 3 * p, lengths[p], g))
                heaviest = fmax(
                    heaviest, fabs(mass_of(masses, factors, p)) /
                                  (view.extent == PROJECT_SLICE ? reach_of(&view, lengths[p]) : 1));
        tally->exponents[g] = heaviest > 0 ? PROJECT_BIAS + (int)floor(log2(heaviest)) : 0;

        for (int64_t p = 0; p < count; p++) {
            const double *position = positions + 3 * p, mass = mass_of(masses, factors, p);
            if (!belongs(&view, position, lengths[p], g))
                continue;
            tally->counts[g]++;
            tally->widened += lengths[p] * view.support < view.least_support;
            tally->on_edge += !fits(&view, position, reach_of(&view, lengths[p]), 0);
            if (g >= PROJECT_DOMAINS) {
                *spots++ = spot_at(&view, position, mass, lengths[p]);
                continue;
            }
            for (int a = 0; a < 2; a++) {
                double place = place_along(&view, a, position) - view.sides[a].pixel / 2;
                place -= place > view.periods[g][a] / 2 ? view.periods[g][a] : 0;
                sorted_positions[3 * next + 1 - a] = (REAL)(place / view.periods[g][0]);
            }
            sorted_positions[3 * next + 2] = 0;
            sorted_masses[next] = (REAL)(mass / pow(2, floor(log2(heaviest))));
            sorted_radii[next++] =
                (REAL)(reach_of(&view, lengths[p]) / view.reach * view.radius / view.periods[g][0]);
        }
    }
}
