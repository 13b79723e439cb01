#pragma once
#include "editor/particles/editing.h"
#include "editor/widgets/parts.h"

/// The running effect, under a row of its controls. It runs only while it shows and is not paused.
GtkWidget *rk_particle_preview_view_new(rk_particle_editing *model);
/// Takes the image's pixels.
GdkTexture *rk_texture_of_image(rk_image image);
