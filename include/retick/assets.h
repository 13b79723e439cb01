#pragma once
#include <retick/base.h>

// Typed references to a project's files. Scripts name them by the generated ASSET_ constants and scenes by path.
// The zero reference names nothing.

typedef struct RK_MARK("asset:image") rk_image_ref {
    uint64_t id;
} rk_image_ref;

typedef struct RK_MARK("asset:sheet") rk_sheet_ref {
    uint64_t id;
} rk_sheet_ref;

typedef struct RK_MARK("asset:map") rk_map_ref {
    uint64_t id;
} rk_map_ref;

typedef struct RK_MARK("asset:sound") rk_sound_ref {
    uint64_t id;
} rk_sound_ref;

typedef struct RK_MARK("asset:scene") rk_scene_ref {
    uint64_t id;
} rk_scene_ref;

typedef struct RK_MARK("asset:prefab") rk_prefab_ref {
    uint64_t id;
} rk_prefab_ref;

typedef struct RK_MARK("asset:shader") rk_shader_ref {
    uint64_t id;
} rk_shader_ref;

typedef struct RK_MARK("asset:font") rk_font_ref {
    uint64_t id;
} rk_font_ref;

typedef struct RK_MARK("asset:strings") rk_strings_ref {
    uint64_t id;
} rk_strings_ref;

typedef struct RK_MARK("asset:theme") rk_theme_ref {
    uint64_t id;
} rk_theme_ref;
