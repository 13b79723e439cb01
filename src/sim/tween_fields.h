#pragma once
#include "ecs/world.h"
#include "sim/spot.h"
#include <retick/tween.h>

// The fields that tweens move, and their names, such as "Ship.guns[1].recoil".

/// How many numbers a field has says which kind it is.
enum { RK_TWEEN_FLOAT = 1, RK_TWEEN_VEC2 = 2, RK_TWEEN_COLOR = 4 };

typedef struct rk_tween_field {
    const rk_layout *layout; ///< NULL if the name leads to nothing that a tween can move.
    uint32_t width;
    rk_spot parts[RK_TWEEN_COLOR];
} rk_tween_field;

/// Fills `tween->field` for the field of an order. False if it is outside its component, or the name does not fit.
bool rk_tween_name_field(rk_tween *tween, const rk_tween_order_ *order);
rk_tween_field rk_tween_find_field(const rk_world *world, const char *name);

// `table` must have the field's component.

void rk_tween_field_read(const rk_tween_field *field, const rk_table *table, uint32_t row, float *numbers);
/// Writes only the numbers that differ.
void rk_tween_field_write(const rk_tween_field *field, const rk_table *table, uint32_t row, const float *numbers);
