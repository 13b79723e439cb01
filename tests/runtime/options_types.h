#pragma once
#include <retick/entity.h>
#include <retick/marks.h>
#include <retick/math.h>

typedef enum Sky { CLEAR, STORMY } Sky;

RK_RESOURCE(Weather) {
    RK_FIELD(default = 4) float rain;
    rk_vec2 wind;
    Sky sky;
    uint8_t hours[3];
    rk_entity sun;
};
