/* What the picture of a surface shows. */
#ifndef IMPLICIT_VIEW_H
#define IMPLICIT_VIEW_H

/* The direction of view, in radians. When both angles are 0, x points right, y up, and z at the
 * viewer. The viewer moves up by pitch, and then about y by yaw. The shorter side of the picture
 * spans -1 to 1. */
typedef struct {
    float yaw, pitch;
} implicit_view;

/* The rays are parallel, and are sampled from depth 1 to depth -1 in this many steps. */
enum { IMPLICIT_STEPS = 2048 };

#endif
