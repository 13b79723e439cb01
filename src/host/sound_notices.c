#include "host/sound_notices.h"

#include "modules/sound/service.h"
#include "modules/text/typesetter.h"
#include "runtime/game.h"
#include <inttypes.h>
#include <stdio.h>

// In the screen's units.
enum { MARGIN = 4, ROW_HEIGHT = 20, TEXT_SIZE = 13 };
/// The log names them all.
enum { MOST_ROWS = 5 };

/// A row starts with the chequers that stand in for a broken image.
static void paint_row(const rk_painting *painting, rk_typesetter *typesetter, const char *text, float top) {
    const rk_text_style style = {.size = TEXT_SIZE, .pivot = {0, 0.5f}};
    const rk_texture *chequers = rk_sprite_images_placeholder(painting->images);
    const rk_quad icon = {.corner = {MARGIN, top},
                          .across.x = ROW_HEIGHT,
                          .down.y = ROW_HEIGHT,
                          .source_width = (uint16_t)chequers->width,
                          .source_height = (uint16_t)chequers->height,
                          .color = RK_WHITE};
    const rk_quad plate = {.corner = {MARGIN + ROW_HEIGHT, top},
                           .across.x = rk_typesetter_measure(typesetter, text, &style).x + 2 * MARGIN,
                           .down.y = ROW_HEIGHT,
                           .color = {0, 0, 0, 208}};
    rk_render_frame_add_sprite(painting->frame, chequers, &icon, (rk_depth){0});
    rk_render_frame_add_sprite(painting->frame, NULL, &plate, (rk_depth){0});
    const rk_transform at = {{plate.corner.x + MARGIN, top + ROW_HEIGHT / 2.0f}, 0, {1, 1}};
    rk_typesetter_paint(typesetter, text, &style, at, RK_WHITE, (rk_depth){0});
}

static void paint(void *user, const rk_painting *painting) {
    const rk_audio *audio = user;
    uint32_t rows = 0;
    for (size_t i = 0; i < audio->shelf.sounds.count && rows < MOST_ROWS; i++) {
        const rk_shelved_sound *sound = &audio->shelf.sounds.items[i];
        if (sound->notice_seconds <= 0) {
            continue;
        }
        const rk_asset *asset = rk_catalog_find(rk_assets_catalog(audio->game->assets), sound->id);
        char text[256];
        if (asset != NULL) {
            (void)snprintf(text, sizeof text, "Broken sound: %s", asset->path);
        } else {
            (void)snprintf(text, sizeof text, "Missing sound: id %016" PRIx64, sound->id);
        }
        rk_typesetter *typesetter = RK_SERVICE(audio->game->services, rk_typesetter, NULL);
        rk_atlas_begin(&typesetter->atlas, painting->frame);
        rows++;
        paint_row(painting, typesetter, text,
                  (float)painting->frame->visible.max.y - (float)(rows * (ROW_HEIGHT + MARGIN)));
    }
}

rk_painter rk_sound_notices_painter(rk_audio *audio) {
    return (rk_painter){.paint_overlay = paint, .user = audio};
}
