#include "editor/curves/stops.h"

#include "base/text.h"
#include "editor/inspector/fields.h"
#include "editor/scenes/value_json.h"
#include <math.h>

enum { ALPHA = 3, CHANNELS = 4 };

rk_stops_kind rk_stops_kind_of(const rk_type *type, const rk_field *field) {
    const rk_type *item = type->kind != RK_KIND_ARRAY ? rk_item_type(type) : NULL;
    const char *name = field->name;
    const bool is_named_so = strstr(name, "_over_") != NULL || rk_ends_with_ignoring_case(name, "curve") ||
                             rk_ends_with_ignoring_case(name, "gradient");
    if (item == NULL || !is_named_so) {
        return RK_STOPS_NONE;
    }
    if (item->kind == RK_KIND_FLOAT) {
        return RK_STOPS_CURVE;
    }
    return item->name != NULL && strcmp(item->name, "rk_color") == 0 ? RK_STOPS_GRADIENT : RK_STOPS_NONE;
}

json_t *rk_stops_or_usual(rk_stops_kind kind, json_t *stops) {
    if (json_array_size(stops) > 0) {
        return json_incref(stops);
    }
    json_t *usual = kind == RK_STOPS_GRADIENT ? json_pack("[iiii]", 255, 255, 255, 255) : json_integer(1);
    return json_pack("[Oo]", usual, usual);
}

static uint8_t channel_of(const json_t *color, size_t channel) {
    return (uint8_t)json_integer_value(json_array_get(color, channel));
}

double rk_stop_height(const json_t *stops, size_t index) {
    const json_t *stop = json_array_get(stops, index);
    const double height = json_is_array(stop) ? channel_of(stop, ALPHA) / 255.0 : rk_number_of_json(stop);
    // As particles take it.
    return isfinite(height) ? height : 0;
}

rk_color rk_stop_color(const json_t *stops, size_t index) {
    const json_t *stop = json_array_get(stops, index);
    return (rk_color){channel_of(stop, 0), channel_of(stop, 1), channel_of(stop, 2), channel_of(stop, ALPHA)};
}

/// To a thousandth, which keeps files readable.
static json_t *number_stop(double height) {
    return rk_json_of_float((float)(round(height * 1000) / 1000));
}

json_t *rk_stops_with_height(json_t *stops, size_t index, double height) {
    const rk_json_step steps[] = {{.index = index}, {.index = ALPHA}};
    if (json_is_array(json_array_get(stops, index))) {
        return rk_json_with(stops, steps, 2, json_integer(lround(fmin(fmax(height, 0), 1) * 255)));
    }
    return rk_json_with(stops, steps, 1, number_stop(height));
}

static json_t *stop_between(const json_t *stops, size_t before, size_t after, double share) {
    const json_t *from = json_array_get(stops, before);
    if (!json_is_array(from)) {
        return number_stop(rk_stop_height(stops, before) * (1 - share) + rk_stop_height(stops, after) * share);
    }
    const json_t *to = json_array_get(stops, after);
    json_t *color = json_array();
    for (size_t i = 0; i < CHANNELS; i++) {
        json_array_append_new(color,
                              json_integer(lround(channel_of(from, i) * (1 - share) + channel_of(to, i) * share)));
    }
    return color;
}

json_t *rk_stops_with_more(const json_t *stops) {
    const size_t count = json_array_size(stops);
    json_t *more = json_array();
    for (size_t i = 0; i <= count; i++) {
        const double place = (double)(i * (count - 1)) / (double)count;
        const size_t before = (size_t)place;
        json_array_append_new(
            more, stop_between(stops, before, before + 1 < count ? before + 1 : before, place - (double)before));
    }
    return more;
}

json_t *rk_stops_without(json_t *stops, size_t index) {
    return rk_json_with(stops, &(rk_json_step){.index = index}, 1, NULL);
}
