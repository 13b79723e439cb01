#pragma once
#include "modules/camera/painters.h"
#include "modules/text/typesetter.h"

typedef struct rk_drawn_text {
    const char *wording;
    rk_vec2 position;
    rk_pen pen;
    rk_text_style style;
} rk_drawn_text;

/// The per-scene service that paints labels, and what a frame drew with `rk_draw_text`. Start with `typesetter`.
typedef struct rk_lettering {
    rk_typesetter *typesetter;
    RK_ARRAY(rk_drawn_text) texts;
    rk_arena wordings;
    bool is_published; ///< As for `rk_draw`.
} rk_lettering;

void rk_lettering_add(rk_lettering *lettering, const char *text, rk_vec2 position, rk_pen pen,
                      const rk_text_style *style);
/// Call it once a frame, before the picture is built.
void rk_lettering_publish(rk_lettering *lettering);
rk_painter rk_lettering_painter(rk_lettering *lettering);
void rk_lettering_free(rk_lettering *lettering);

/// Before its transform's scale.
rk_vec2 rk_label_size(rk_typesetter *typesetter, rk_label label);
