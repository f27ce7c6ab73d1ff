/* Turning the particles. */
#include "renderer.h"

/* Exact for a quarter turn, which must keep a periodic box upright. */
static void turn(double matrix[3][3], int axis, double degrees)
{
    const int first = (axis + 1) % 3, second = (axis + 2) % 3;
    const double angle = fmod(degrees, 360) * (M_PI / 180);
    const bool is_square = fmod(degrees, 90) == 0;
    const double c = is_square ? round(cos(angle)) : cos(angle);
    const double s = is_square ? round(sin(angle)) : sin(angle);
    for (int k = 0; k < 3; k++) {
        const double a = matrix[first][k], b = matrix[second][k];
        matrix[first][k] = c * a - s * b;
        matrix[second][k] = s * a + c * b;
    }
}

camera make_camera(const double degrees[3], const double pivot[3])
{
    camera eye = {.matrix = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int k = 0; k < 3; k++)
        turn(eye.matrix, Z - k, degrees[k]);

    /* With no turn, a far pivot would only cost digits. */
    for (int k = 0; k < 3 && (degrees[0] != 0 || degrees[1] != 0 || degrees[2] != 0); k++)
        eye.pivot[k] = eye.anchor[k] = pivot[k];
    return eye;
}

camera swing_camera(const camera *from, double degrees, const double seen[3])
{
    camera eye = *from;
    for (int k = 0; k < 3; k++) {
        eye.anchor[k] = seen[k];
        for (int c = 0; c < 3; c++)
            eye.pivot[k] += from->matrix[c][k] * (seen[c] - from->anchor[c]);
    }
    turn(eye.matrix, Y, degrees);
    return eye;
}

void look(const camera *eye, const double position[3], double seen[3])
{
    for (int k = 0; k < 3; k++) {
        seen[k] = 0;
        for (int c = 0; c < 3; c++)
            seen[k] += eye->matrix[k][c] * (position[c] - eye->pivot[c]);
        seen[k] += eye->anchor[k];
    }
}
