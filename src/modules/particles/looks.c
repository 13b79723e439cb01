#include "modules/particles/looks.h"

/// A place between two of a list's stops.
typedef struct between {
    uint32_t before, after;
    float share;
} between;

static between stops_at(uint32_t step, uint32_t count) {
    const float place = (float)step / (RK_LIFE_STEPS - 1) * (float)(count - 1);
    const uint32_t before = (uint32_t)place < count ? (uint32_t)place : count - 1;
    return (between){before, before + 1 < count ? before + 1 : before, place - (float)before};
}

static float number_at(const float *stops, uint32_t count, uint32_t step) {
    if (count == 0) {
        return 1;
    }
    const between at = stops_at(step, count);
    const float number = rk_lerp(stops[at.before], stops[at.after], at.share);
    return rk_is_finite(number) ? number : 0;
}

static uint8_t mix(uint8_t from, uint8_t to, float share) {
    return rk_to_uint8(rk_lerp(from, to, share) + 0.5f);
}

static rk_color color_at(const rk_color *stops, uint32_t count, uint32_t step) {
    if (count == 0) {
        return RK_WHITE;
    }
    const between at = stops_at(step, count);
    const rk_color from = stops[at.before];
    const rk_color to = stops[at.after];
    return (rk_color){mix(from.r, to.r, at.share), mix(from.g, to.g, at.share), mix(from.b, to.b, at.share),
                      mix(from.a, to.a, at.share)};
}

static void work_out(rk_particle_look *look, const rk_particle_style *style) {
    look->style = style;
    look->edition++;
    look->has_warned = false;
    for (uint32_t step = 0; step < RK_LIFE_STEPS; step++) {
        look->colors[step] = color_at(style->color_over_life.items, style->color_over_life.count, step);
        look->sizes[step] = number_at(style->size_over_life.items, style->size_over_life.count, step);
        look->spins[step] = number_at(style->spin_over_life.items, style->spin_over_life.count, step);
    }
}

rk_particle_look *rk_particle_looks_find(rk_particle_looks *looks, rk_assets *assets, rk_particle_style_ref style,
                                         rk_particle_preset preset, rk_report *report) {
    const uint64_t id = style.id != 0 ? style.id : (uint64_t)preset + 1;
    uint64_t index = looks->all.count;
    if (!rk_map_get(&looks->index_by_id, id, &index)) {
        rk_particle_look *look = RK_NEW(rk_particle_look, 1);
        look->asset = style.id != 0 ? rk_assets_load_id(assets, id, "data:rk_particle_style", report) : NULL;
        work_out(look, look->asset != NULL ? look->asset->value : rk_particle_preset_style(preset));
        rk_array_push(&looks->all, look);
        rk_map_put(&looks->index_by_id, id, index);
    }
    return looks->all.items[index];
}

void rk_particle_look_stand_in(rk_particle_look *look, const rk_particle_style *style) {
    const rk_particle_style *own = look->asset != NULL ? look->asset->value : rk_particle_preset_style(0);
    look->has_stand_in = style != NULL;
    work_out(look, style != NULL ? style : own);
}

void rk_particle_looks_refresh(rk_particle_looks *looks) {
    for (size_t i = 0; i < looks->all.count; i++) {
        rk_particle_look *look = looks->all.items[i];
        if (rk_asset_refresh(&look->asset) && !look->has_stand_in) {
            work_out(look, look->asset->value);
        }
    }
}

void rk_particle_looks_free(rk_particle_looks *looks) {
    for (size_t i = 0; i < looks->all.count; i++) {
        rk_asset_release(looks->all.items[i]->asset);
        free(looks->all.items[i]);
    }
    rk_array_free(&looks->all);
    rk_map_free(&looks->index_by_id);
}

static const rk_clip *clip_of(rk_particle_look *look, const rk_sprite_images *images, const rk_drawn_sheet *drawn) {
    rk_sheet_name name;
    RK_STRING_SET(&name, look->style->clip);
    if (drawn->file == NULL || name.text[0] == '\0') {
        return NULL;
    }
    const rk_clip *clip = rk_sheet_find_clip(&drawn->file->sheet, &name);
    if (clip == NULL && !look->has_warned) {
        look->has_warned = true;
        rk_error err;
        rk_sheet_fail_for_clip(&drawn->file->sheet, &name, &err);
        err.severity = RK_SEVERITY_WARNING;
        rk_report_add(images->report, &err);
    }
    return clip;
}

/// The clip's frames share a life as they share its length.
static void spread_clip(const rk_clip *clip, rk_sprite_images *images, rk_drawn_sheet *drawn, rk_particle_art *art) {
    float length = 0;
    for (uint32_t i = 0; i < clip->step_count; i++) {
        length += clip->steps[i].seconds;
    }
    float end = 0;
    for (uint32_t i = 0, step = 0; i < clip->step_count; i++) {
        end += clip->steps[i].seconds;
        const rk_sheet_look frame = rk_sheet_look_of(images, drawn, clip->steps[i].frame);
        for (; frame.texture == art->texture && step < RK_LIFE_STEPS &&
               ((float)step + 0.5f) / RK_LIFE_STEPS * length < end;
             step++) {
            art->sources[step] = frame.source;
        }
    }
}

void rk_particle_art_of(rk_particle_look *look, rk_sprite_images *images, rk_particle_art *art) {
    const rk_particle_style *style = look->style;
    rk_drawn_sheet *drawn = style->sheet.id != 0 ? rk_sheets_find(images, style->sheet) : NULL;
    const rk_clip *clip = drawn != NULL ? clip_of(look, images, drawn) : NULL;
    rk_sheet_look first = {NULL, {0, 0, 1, 1}};
    art->is_smooth = drawn == NULL && style->image.id == 0 && style->speck != RK_SPECK_SQUARE;
    if (drawn != NULL) {
        first = rk_sheet_look_of(images, drawn, clip != NULL ? clip->steps[0].frame : 0);
    } else if (style->image.id != 0 || art->is_smooth) {
        first.texture = art->is_smooth ? rk_sprite_images_dot(images, style->speck == RK_SPECK_GLOW)
                                       : rk_sprite_images_find(images, style->image)->texture;
        first.source = (rk_region){0, 0, (uint16_t)first.texture->width, (uint16_t)first.texture->height};
    }
    art->texture = first.texture;
    art->aspect = (float)first.source.height / (float)first.source.width;
    for (size_t step = 0; step < RK_LIFE_STEPS; step++) {
        art->sources[step] = first.source;
    }
    if (clip != NULL) {
        spread_clip(clip, images, drawn, art);
    }
}
