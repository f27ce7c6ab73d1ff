/* A caller's arrays of particles, checked and cut into chunks. */
#ifndef FVR_SCENE_H
#define FVR_SCENE_H

#include "renderer.h"

/* Set all, quantity and keeps, and make the rest 0. */
struct fvr_scene {
    fvr_particles all;
    const double *quantity;
    bool keeps; /* the particles stay on a GPU from one picture to the next */

    chunk *parts;
    size_t part_count;
    sample some;
    fvr_renderer *renderer; /* of the last picture */
};

/* Adds the particles to the picture, after completing the renderer's view if it lacks anything. If
 * a particle is refused, none is drawn. */
dc_status add_scene(fvr_scene *self, fvr_renderer *renderer);

/* Leaves a finished picture in the scene's renderer. */
dc_status draw_scene(fvr_scene *self, const fvr_settings *settings);

/* Frees what the scene holds, but not the scene itself. */
void empty_scene(fvr_scene *self);

#endif
