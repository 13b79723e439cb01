#include "party.h"

RK_ON(joined)
static void welcome(const Quest *self, rk_player player, const rk_tick *tick, rk_commands *commands) {
    (void)self;
    const Loadout *loadout = RK_GET(tick, player.soul, Loadout);
    rk_log(tick, "joined%u/level%d", player.index, loadout->level);
    rk_add(commands, player.soul, RK_VALUE(Hero));
}

RK_ON(spawn)
static void embody(const Quest *self, rk_player player, const rk_tick *tick, rk_commands *commands) {
    (void)self;
    rk_log(tick, "spawn%u@%u", player.index, (uint32_t)tick->number);
    const rk_entity body = rk_spawn(commands, RK_VALUE(Body));
    rk_possess(commands, player.index, body);
}

RK_ON(left)
static void part(rk_player player, const rk_tick *tick) {
    const bool has_soul = RK_GET(tick, player.soul, Loadout) != NULL;
    rk_log(tick, "left%u%s", player.index, has_soul ? "" : "/soulless");
}

RK_ON(disabled)
static void lift(const Siege *self, const rk_tick *tick) {
    (void)self;
    rk_log(tick, "covered");
}

RK_ON(left)
static void desert(const Siege *self, rk_player player, const rk_tick *tick) {
    (void)self;
    rk_log(tick, "deserted%u", player.index);
}

RK_ON(command)
static void pick(const Quest *self, const Pick *picked, rk_player player, const rk_tick *tick) {
    (void)self;
    Hero *hero = RK_MUST_EDIT(tick, player.soul, Hero);
    rk_assert(tick, picked->card >= 1 && picked->card <= 3, "card %d", picked->card);
    hero->picks++;
    hero->digest = hero->digest * 10 + (uint32_t)picked->card;
}

RK_ON(command)
static void say(const Say *said, rk_player player, const rk_tick *tick) {
    rk_log(tick, "%u/%d@%u", player.index, said->number, (uint32_t)tick->number);
}

RK_ON(command)
static void wave(const Wave *waved, rk_player player, const rk_tick *tick) {
    (void)waved;
    rk_log(tick, "wave%u", player.index);
}

RK_ON(command)
static void obey(const Order *order, Board *board) {
    __builtin_memcpy(&board->last_order, order, sizeof *order);
}

RK_ON(command)
static void fall(const Fall *fallen, rk_player player, const rk_tick *tick, rk_commands *commands) {
    rk_despawn(commands, rk_player_body(tick, player.index));
    rk_respawn(commands, player.index, fallen->seconds);
}

RK_ON(command)
static void seize(const Seize *seized, rk_player player, rk_commands *commands) {
    rk_possess(commands, player.index, seized->body);
}

RK_ON(command)
static void dawdle(const Dawdle *slowed, rk_commands *commands) {
    rk_slow_world(commands, slowed->scale, 0.5f);
}

RK_SYSTEM()
static void steer(Body *body, const rk_possessed *by, const rk_tick *tick) {
    body->ticks_firing += rk_button_held(tick, by->player, ACTION_FIRE);
}

RK_ON(late_tick)
static void call_the_roll(const Quest *self, Board *board, const rk_tick *tick) {
    (void)self;
    board->present = rk_players_present(tick) * 10 + rk_player_is_present(tick, 1);
    board->soul_of_1 = rk_player_soul(tick, 1);
    board->body_of_1 = rk_player_body(tick, 1);
}
