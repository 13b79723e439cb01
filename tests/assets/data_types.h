#pragma once
#include <retick/retick.h>

typedef struct Wave {
    RK_FIELD(default = 5) int32_t count;
    const char *shout;
    RK_LIST(float) delays;
} Wave;

RK_DATA(Weapon) {
    bool is_heavy;
    RK_FIELD(default = 1.5, max = 100) float damage;
    RK_FIELD(default = "unnamed") const char *name;
    const char *type;
    rk_image_ref icon;
    Weapon_ref upgrade;
    RK_LIST(Wave) waves;
    RK_LIST(const char *) tags;
};

typedef struct Block {
    uint8_t bytes[60000];
} Block;

RK_DATA(Heap) {
    RK_LIST(Block) blocks;
};

RK_COMPONENT(Gun) {
    Weapon_ref weapon;
};
