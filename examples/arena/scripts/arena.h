#pragma once
#include <retick/retick.h>

/// A place is a seat's number, a colour and a row of penguins.png. A bot plays each that has no player.
enum { PLACES = 8 };
enum { PENGUIN_CELL = 112, COUNTDOWN_SECONDS = 3, HIGHEST_SCORE = 5 };

typedef enum Phase { GATHERING, COUNTDOWN, BRAWL, ROUND_OVER, MATCH_OVER } Phase;

typedef struct Contender {
    bool is_in;
    uint32_t score;
    rk_entity penguin; ///< It is gone once it has sunk.
} Contender;

RK_RESOURCE(Match) {
    /// Bots brawl for ever, behind the title.
    bool is_exhibition;
    RK_MACHINE(Phase) phase;
    Contender contenders[PLACES];
    /// Wished for. There may be no room for so many, and a player who is alone gets one anyway.
    uint32_t bots;
    RK_FIELD(default = 3) uint32_t winning_score;
    uint32_t round;
    /// The place that took the last round, or PLACES for a draw.
    uint32_t winner;
};

/// The game mode.
RK_BEHAVIOUR(Referee) {
    uint32_t beeps;
};

/// Shows the title's menu.
RK_BEHAVIOUR(Title){};

RK_PLAYER_COMMAND(SetRules, bots = true) {
    RK_FIELD(min = 0, max = PLACES - 1) uint32_t bots;
    RK_FIELD(min = 1, max = HIGHEST_SCORE, default = 3) uint32_t winning_score;
};

RK_PLAYER_COMMAND(Begin, bots = true){};

/// Cleared away between rounds.
RK_TAG(Piece);
/// Sinks when there is no ice under it.
RK_TAG(Afoot);

RK_COMPONENT(Floe) {
    /// Into the brawl.
    RK_FIELD(unit = "s") float breaks_at;
    bool has_cracked;
};

/// What a penguin's player or bot wants of it.
RK_COMPONENT(Intent) {
    rk_vec2 stick;
    bool dashes, braces;
};

/// In the order of the columns of penguins.png.
typedef enum Stance { SLIDING, DASHING, BRACING, DAZED } Stance;

RK_BEHAVIOUR(Penguin) {
    uint32_t place;
    RK_MACHINE(Stance) stance;
    /// Until it can dash or brace again.
    rk_cooldown breath;
    rk_press dash_press, brace_press;
    /// Each makes it fly further.
    uint32_t bruises;
};

RK_EFFECT(Whack) {
    rk_vec2 at;
};

RK_EFFECT(Splash) {
    rk_vec2 at;
    bool is_penguin;
};

bool is_over_ice(const rk_colliders *colliders, rk_vec2 position);
/// Clears the last round away, and lays out the ice and the obstacles of another.
void lay_out_rink(uint32_t round, const rk_tick *tick, rk_commands *commands, rk_rng *rng);
