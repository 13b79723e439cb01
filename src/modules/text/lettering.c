#include "modules/text/lettering.h"

static void drop_published(rk_lettering *lettering) {
    if (lettering->is_published) {
        lettering->is_published = false;
        lettering->texts.count = 0;
        rk_arena_reset(&lettering->wordings);
    }
}

void rk_lettering_add(rk_lettering *lettering, const char *text, rk_vec2 position, rk_pen pen,
                      const rk_text_style *style) {
    drop_published(lettering);
    if (*lettering->typesetter->has_picture && lettering->texts.count < RK_MAX_SHAPES) {
        const char *wording = rk_typesetter_wording(lettering->typesetter, text, style);
        rk_drawn_text drawn = {rk_arena_string(&lettering->wordings, wording), position, pen, *style};
        drawn.style.values = NULL;
        rk_array_push(&lettering->texts, drawn);
    }
}

void rk_lettering_publish(rk_lettering *lettering) {
    drop_published(lettering);
    lettering->is_published = true;
}

static void paint_drawn(const rk_lettering *lettering, bool on_screen) {
    for (size_t i = 0; i < lettering->texts.count; i++) {
        const rk_drawn_text *text = &lettering->texts.items[i];
        if (text->pen.on_screen == on_screen) {
            rk_typesetter_paint(lettering->typesetter, text->wording, &text->style,
                                (rk_transform){text->position, 0, {1, 1}}, text->pen.color,
                                (rk_depth){text->pen.layer});
        }
    }
}

static rk_text_style style_of(const rk_label *label) {
    return (rk_text_style){label->size, label->width,   label->align, label->pivot,
                           label->font, label->outline, label->bold,  label->literal};
}

rk_vec2 rk_label_size(rk_typesetter *typesetter, rk_label label) {
    const rk_text_style style = style_of(&label);
    label.text.text[sizeof label.text.text - 1] = '\0';
    return rk_typesetter_measure(typesetter, rk_typesetter_wording(typesetter, label.text.text, &style), &style);
}

static void paint_label(rk_typesetter *typesetter, rk_label *label, rk_transform at) {
    const rk_text_style style = style_of(label);
    label->text.text[sizeof label->text.text - 1] = '\0';
    rk_typesetter_paint(typesetter, rk_typesetter_wording(typesetter, label->text.text, &style), &style, at,
                        label->color, (rk_depth){label->layer, label->y_sort, at.position.y});
}

static void paint_labels(rk_typesetter *typesetter, const rk_painting *painting, rk_scope scope) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_transform), RK_TYPE(rk_label)), .scope = scope};
    for (rk_rows rows = rk_query_begin(painting->world, &query); rk_query_next(&rows);) {
        const rk_transform_columns transforms = rk_transform_columns_of(&rows);
        for (uint32_t row = 0; row < rows.count; row++) {
            rk_label label;
            if (rk_rows_get(&rows, row, RK_TYPE(rk_label), &label) && !label.hidden && label.size > 0) {
                paint_label(typesetter, &label,
                            rk_motion_blend(painting->motion, painting->world, rk_rows_entity(&rows, row),
                                            rk_transform_at(&transforms, row), painting->blend));
            }
        }
    }
}

static void paint_world(void *user, const rk_painting *painting) {
    const rk_lettering *lettering = user;
    rk_atlas_begin(&lettering->typesetter->atlas, painting->frame);
    paint_labels(lettering->typesetter, painting, RK_SCOPE_SIMULATED);
    paint_labels(lettering->typesetter, painting, RK_SCOPE_LOCAL);
    paint_drawn(lettering, false);
}

static void paint_overlay(void *user, const rk_painting *painting) {
    const rk_lettering *lettering = user;
    rk_atlas_begin(&lettering->typesetter->atlas, painting->frame);
    paint_drawn(lettering, true);
}

rk_painter rk_lettering_painter(rk_lettering *lettering) {
    return (rk_painter){.paint_world = paint_world, .paint_overlay = paint_overlay, .user = lettering};
}

void rk_lettering_free(rk_lettering *lettering) {
    rk_array_free(&lettering->texts);
    rk_arena_free(&lettering->wordings);
}
