#pragma once
#include <retick/builder.h>

// For a program that embeds Retick and has its own `main`.

/// Adds the engine's modules: tile maps, sprites and cameras, and the scene "map". Call it before adding your own.
RK_API void rk_builder_add_standard(rk_builder *builder);

/// Builds the game and plays it as `retick run` does, in a window unless told otherwise, and returns the exit status.
/// `arguments` are that command's options, and end with NULL: `main`'s from the second on will do. The builder must
/// have the standard modules, and is gone afterwards. Call it on the main thread.
RK_API int rk_play(rk_builder *builder, const char *const *arguments);
