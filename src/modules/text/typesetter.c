#include "modules/text/typesetter.h"

#include "base/hash.h"
#include "modules/text/string_table.h"
#include "runtime/game.h"

/// Once so many new glyphs are laid out, the layouts that went unused meanwhile are dropped.
enum { GLYPHS_BETWEEN_SWEEPS = 1 << 16 };

static void sweep(rk_typesetter *typesetter, bool drops_all) {
    size_t kept = 0;
    rk_map_clear(&typesetter->index_by_key);
    for (size_t i = 0; i < typesetter->layouts.count; i++) {
        const rk_cached_layout cached = typesetter->layouts.items[i];
        if (drops_all || !cached.is_in_use) {
            free(cached.layout);
        } else {
            rk_map_put(&typesetter->index_by_key, cached.key, kept);
            typesetter->layouts.items[kept++] = (rk_cached_layout){cached.key, false, cached.layout};
        }
    }
    typesetter->layouts.count = kept;
    typesetter->glyphs_since_sweep = 0;
}

static void forget_font(rk_typesetter *typesetter, uint64_t id) {
    if (rk_fonts_forget(&typesetter->fonts, id)) {
        sweep(typesetter, true);
    }
}

static void hear_of_reload(void *user, const rk_asset_reloaded *event, rk_delivery *delivery) {
    (void)delivery;
    forget_font(user, event->id);
}

static void hear_of_addition(void *user, const rk_asset_added *event, rk_delivery *delivery) {
    (void)delivery;
    forget_font(user, event->id);
}

rk_typesetter *rk_typesetter_create(rk_game *game, const bool *has_picture) {
    rk_typesetter *typesetter = RK_NEW(rk_typesetter, 1);
    *typesetter = (rk_typesetter){game, has_picture, {game->assets, game->report}};
    rk_chosen_asset_start(&typesetter->strings, game, "strings", RK_STRINGS_OPTION);
    RK_SUBSCRIBE(game->events, rk_asset_reloaded, hear_of_reload, .user = typesetter, .owner = typesetter);
    RK_SUBSCRIBE(game->events, rk_asset_added, hear_of_addition, .user = typesetter, .owner = typesetter);
    return typesetter;
}

void rk_typesetter_destroy(rk_typesetter *typesetter) {
    rk_events_drop_owner(typesetter->game->events, typesetter);
    sweep(typesetter, true);
    rk_array_free(&typesetter->layouts);
    rk_map_free(&typesetter->index_by_key);
    rk_array_free(&typesetter->filled_in);
    rk_atlas_free(&typesetter->atlas);
    rk_shaper_free(&typesetter->shaper);
    rk_chosen_asset_end(&typesetter->strings);
    rk_fonts_free(&typesetter->fonts);
    free(typesetter);
}

void rk_game_set_strings(rk_game *game, rk_strings_ref strings) {
    rk_typesetter *typesetter = RK_SERVICE(game->services, rk_typesetter, NULL);
    if (typesetter != NULL) {
        rk_chosen_asset_set(&typesetter->strings, strings.id);
    }
}

const char *rk_typesetter_wording(rk_typesetter *typesetter, const char *text, const rk_text_style *style) {
    text = text != NULL ? text : "";
    text = style->literal ? text : rk_string_table_find(rk_chosen_asset_value(&typesetter->strings), text);
    if (style->values == NULL) {
        return text;
    }
    rk_fill_in_values(&typesetter->filled_in, text, style->values);
    return rk_text_string(&typesetter->filled_in);
}

static float size_of(const rk_text_style *style) {
    return style->size > 0 ? style->size : RK_DEFAULT_TEXT_SIZE;
}

const rk_text_layout *rk_typesetter_lay_out(rk_typesetter *typesetter, const char *text, const rk_text_style *style) {
    // A text must fit the width that it was measured at, whatever the rounding.
    const float width = style->width > 0 ? style->width / size_of(style) + 0.001f : 0;
    uint64_t key = rk_hash_combine(rk_hash_bytes(text, strlen(text)), rk_hash_bytes(&width, sizeof width));
    key = rk_hash_combine(key, style->font.id);
    key = rk_hash_combine(key, (uint64_t)style->align << 2 | (uint64_t)style->bold << 1 | *typesetter->has_picture);
    uint64_t index = 0;
    if (rk_map_get(&typesetter->index_by_key, key, &index)) {
        typesetter->layouts.items[index].is_in_use = true;
        return typesetter->layouts.items[index].layout;
    }
    if (typesetter->glyphs_since_sweep > GLYPHS_BETWEEN_SWEEPS) {
        sweep(typesetter, false);
    }
    rk_shaping shaping = {text, .width = width, .align = style->align};
    if (*typesetter->has_picture) {
        const rk_face *own = rk_fonts_find(&typesetter->fonts, style->font);
        const rk_face *usual = rk_fonts_default(&typesetter->fonts, style->bold && own == NULL);
        shaping.face = own != NULL ? own : usual;
        shaping.fallback = own != NULL ? usual : rk_fonts_default(&typesetter->fonts, false);
    }
    rk_text_layout *layout = rk_shape_text(&typesetter->shaper, &shaping);
    typesetter->glyphs_since_sweep += layout->count + 1;
    rk_map_put(&typesetter->index_by_key, key, typesetter->layouts.count);
    rk_array_push(&typesetter->layouts, (rk_cached_layout){key, true, layout});
    return layout;
}

rk_vec2 rk_typesetter_measure(rk_typesetter *typesetter, const char *text, const rk_text_style *style) {
    return rk_vec2_scale(rk_typesetter_lay_out(typesetter, text, style)->size, size_of(style));
}

void rk_typesetter_paint(rk_typesetter *typesetter, const char *text, const rk_text_style *style, rk_transform at,
                         rk_color color, rk_depth depth) {
    const rk_text_layout *layout = rk_typesetter_lay_out(typesetter, text, style);
    const rk_vec2 right = at.rotation != 0 ? rk_vec2_from_angle(at.rotation) : (rk_vec2){1, 0};
    const rk_vec2 across = rk_vec2_scale(right, size_of(style) * at.scale.x);
    const rk_vec2 down = rk_vec2_scale((rk_vec2){-right.y, right.x}, size_of(style) * at.scale.y);
    const rk_vec2 to_pivot = rk_vec2_add(rk_vec2_scale(across, style->pivot.x * layout->size.x),
                                         rk_vec2_scale(down, style->pivot.y * layout->size.y));
    const bool thickens = style->bold && rk_fonts_find(&typesetter->fonts, style->font) != NULL;
    rk_paint_glyphs(
        &typesetter->atlas, layout,
        &(rk_inking){rk_vec2_sub(at.position, to_pivot), across, down, color, style->outline, thickens, depth});
}
