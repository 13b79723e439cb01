#pragma once
#include <retick/tilemap.h>
#include <retick/world.h>

/// Brings `tiles` up to date with the world's changed cells, and has the world keep the view that it is lent so.
void rk_tiles_follow(const rk_tiles *tiles, rk_world *world);
