#pragma once
#include <jansson.h>
#include <retick/color.h>
#include <retick/reflect.h>

// Curves and gradients: lists of evenly spaced stops, each a number or a colour. A stop's height is its number, or its
// colour's opacity from 0 to 1. What makes a list returns a new reference.

typedef enum rk_stops_kind { RK_STOPS_NONE, RK_STOPS_CURVE, RK_STOPS_GRADIENT } rk_stops_kind;

/// A list of floats or colours is one if its name has `_over_` in it, or ends in `curve` or `gradient`.
rk_stops_kind rk_stops_kind_of(const rk_type *type, const rk_field *field);

/// `stops`, or if it is empty the two that do the same: 1, or white.
json_t *rk_stops_or_usual(rk_stops_kind kind, json_t *stops);
/// None of the rest takes an empty list.
double rk_stop_height(const json_t *stops, size_t index);
rk_color rk_stop_color(const json_t *stops, size_t index);
json_t *rk_stops_with_height(json_t *stops, size_t index, double height);
/// With one stop more, and as nearly the same shape as can be.
json_t *rk_stops_with_more(const json_t *stops);
json_t *rk_stops_without(json_t *stops, size_t index);
