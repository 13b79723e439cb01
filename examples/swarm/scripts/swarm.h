#pragma once
#include <retick/retick.h>

/// sprites.png has this many heroes in its first row. The next two rows are the creatures' two frames.
enum { LOOKS = 4, SHEET_CELL = 16 };

/// Moves its entity, and turns it back at solid tiles.
RK_COMPONENT(Motion) {
    RK_FIELD(unit = "px/s") rk_vec2 velocity;
};

RK_COMPONENT(Health) {
    RK_FIELD(default = 1) float left;
};

RK_COMPONENT(Creature, tier = static) {
    RK_FIELD(unit = "px/s", default = 40) float speed;
    /// Creatures with the same number drift along together.
    float current;
};

enum { HUNTER_RADIUS = 6 };

/// A creature that a wave has set on a hero.
RK_COMPONENT(Hunter) {
    uint32_t player;
    rk_cooldown bite;
};

/// What creatures know of the first few heroes.
RK_RESOURCE(Presence) {
    rk_entity heroes[LOOKS];
    rk_vec2 positions[LOOKS];
    /// How far away a hero's call is heard. 0 while it is silent.
    RK_FIELD(unit = "px") float call_ranges[LOOKS];
    /// How near creatures dare come. 0 where there is no hero.
    RK_FIELD(unit = "px") float shy_ranges[LOOKS];
    /// How far a hero's pulse reaches. 0 between pulses.
    RK_FIELD(unit = "px") float pulse_ranges[LOOKS];
};

/// On a player's soul, so it outlasts their heroes and the level.
RK_COMPONENT(Talents) {
    RK_FIELD(unit = "px/s", default = 130) float speed;
    RK_FIELD(unit = "px", default = 52) float reach;
    RK_FIELD(unit = "s", default = 1.2) float pulse_seconds;
    RK_FIELD(default = 10) float vigour;
};

RK_BEHAVIOUR(Hero) {
    rk_cooldown pulse;
};

/// A hero's pulse has reached a creature, or a hunter has bitten a hero.
RK_TICK_EVENT(Hit) {
    RK_FIELD(default = 1) float damage;
};

RK_TICK_EVENT(Slain){};

RK_EFFECT(Pulse) {
    rk_vec2 at;
    float reach;
};

RK_EFFECT(Pop) {
    rk_vec2 at;
};

typedef struct Herd {
    rk_prefab_ref creature;
    RK_FIELD(min = 0) int32_t count;
} Herd;

/// Who lives in a level, and who comes hunting.
RK_DATA(Level) {
    RK_LIST(Herd) herds;
    RK_LIST(Herd) waves;
};

/// The game mode. Heroes start where it stands.
RK_BEHAVIOUR(Horde) {
    Level_ref level;
    rk_sequence script;
    uint32_t wave;
    uint32_t experience;
    RK_FIELD(default = 200) uint32_t next_level_at;
};

typedef enum Upgrade { UPGRADE_SPEED, UPGRADE_REACH, UPGRADE_PULSE, UPGRADE_VIGOUR } Upgrade;
enum { CARDS = 3, SECONDS_TO_CHOOSE = 10 };

/// The flow state in which every player picks a card.
RK_BEHAVIOUR(LevelUp, pauses = true) {
    RK_BOUNDED_LIST(Upgrade, CARDS) cards;
    /// A bit for each player.
    uint64_t have_picked;
    rk_cooldown patience;
};

RK_PLAYER_COMMAND(Pick, bots = true) {
    RK_FIELD(min = 0, max = CARDS - 1) int32_t card;
};

enum { LEVELS = 2 };

/// The title screen.
RK_BEHAVIOUR(Title) {
    rk_scene_ref levels[LEVELS];
};

RK_PLAYER_COMMAND(Play, bots = true) {
    RK_FIELD(min = 0, max = LEVELS - 1) int32_t level;
};
