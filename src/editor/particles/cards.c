#include "editor/particles/editing.h"

#include "editor/documents/documents.h"
#include "editor/scenes/properties.h"
#include <retick/requests.h>

const rk_particle_card rk_particle_cards[RK_PARTICLE_CARD_COUNT] = {
    {"Emission", RK_STRINGS("rate", "rate_by_distance", "burst", "burst_every", "life", "budget")},
    {"Color", RK_STRINGS("color_over_life", "blend")},
    {"Size", RK_STRINGS("size", "size_over_life", "streak")},
    {"Shape", RK_STRINGS("shape", "extent")},
    {"Launch", RK_STRINGS("speed", "direction", "spread", "outward", "inherit", "attached")},
    {"Forces", RK_STRINGS("gravity", "pull", "swirl", "drag")},
    {"Noise", RK_STRINGS("noise", "noise_size")},
    {"Spin", RK_STRINGS("angle", "spin", "spin_over_life")},
    {"Tiles", RK_STRINGS("on_tiles", "bounciness")},
    {"Picture", RK_STRINGS("speck", "image", "sheet", "clip", "random_frame")},
};

bool rk_particle_card_is_used(const rk_particle_card *card, rk_document *style) {
    for (const char *const *field = card->fields; *field != NULL; field++) {
        rk_property_info info;
        if (rk_property_describe(style, 0, *field, &info) && info.can_be_reset) {
            return true;
        }
    }
    return false;
}

void rk_particle_card_reset(const rk_particle_card *card, rk_document *style) {
    rk_arena arena = {0};
    rk_editor_begin(style->editor, rk_arena_format(&arena, "Reset %s", card->title));
    for (const char *const *field = card->fields; *field != NULL; field++) {
        rk_error err;
        if (!rk_property_set(style, &(rk_handle){0}, 1, *field, NULL, &err)) {
            rk_editor_tell(style->editor, &err);
        }
    }
    rk_editor_commit(style->editor);
    rk_arena_free(&arena);
}
