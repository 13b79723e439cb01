#pragma once
#include "scenes/scene_desk.h"

#include <retick/requests.h>

// Paths start from the project.

/// A letter for each square of `scale` pixels: r, g or b, or anything else for a transparent one. `rows` ends with
/// NULL.
void write_picture(desk *d, const char *path, const char *const *rows, uint32_t scale);
/// A second of mono sound, which is silent for its first half.
void write_sound(desk *d, const char *path);
/// A scene with a map, a prefab and a sprite. All lead to art/hero.png or art/tiles.png, in every way that there is.
void write_level(desk *d);

bool exists(desk *d, const char *path);
/// A line for each file, with its hash.
const char *project_listing(desk *d);
