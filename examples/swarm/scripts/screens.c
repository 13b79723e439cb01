// The title, the HUD and the menus. They only read the simulation, and answer it with commands.
#include "local_player.h"
#include "swarm.h"

static const rk_color FAINT = {168, 176, 196, 255};
static const rk_color RED = {240, 70, 70, 255};

static void show_volume(rk_ui *ui, rk_audio *audio, rk_bus bus, const char *name) {
    float volume = rk_audio_volume(audio, bus);
    if (rk_ui_slider(ui, &volume, name, .step = 0.05f)) {
        rk_audio_set_volume(audio, bus, volume);
    }
}

static void show_settings(rk_ui *ui, rk_audio *audio, rk_game *game) {
    show_volume(ui, audio, RK_BUS_MUSIC, "Music");
    show_volume(ui, audio, RK_BUS_EFFECTS, "Effects");
    bool is_fullscreen = rk_game_is_fullscreen(game);
    if (rk_ui_toggle(ui, &is_fullscreen, "Full screen")) {
        rk_game_set_fullscreen(game, is_fullscreen);
    }
}

RK_ON(frame)
void show_title(const Title *self, rk_ui *ui, const rk_frame *frame) {
    const char *const names[LEVELS] = {"The meadow", "The lakes"};
    rk_ui_menu(ui, "Swarm", .text_size = 64, .is_shared = true);
    rk_ui_label(ui, "Call them close, and outlast the waves", .align = RK_ALIGN_CENTER, .color = FAINT);
    rk_ui_space(ui, .size.y = 4);
    for (int32_t level = 0; level < LEVELS; level++) {
        if (rk_ui_button(ui, names[level])) {
            rk_game_send_command(frame->game, first_local_player(frame->game), RK_VALUE(Play, .level = level));
        }
    }
    if (rk_ui_button(ui, "Quit")) {
        rk_game_quit(frame->game, 0);
    }
    rk_ui_end(ui);
    rk_ui_label(ui, "Arrows steer  ·  Space calls  ·  R rewinds  ·  Escape pauses", .anchor = RK_ANCHOR_BOTTOM,
                .order = 1);
}

static void show_health_bar(rk_ui *ui, const rk_frame *frame, uint32_t player) {
    Talents talents;
    Health health = {0};
    if (rk_world_get(frame->world, rk_game_player_soul(frame->game, player), RK_TYPE(Talents), &talents)) {
        rk_world_get(frame->world, rk_game_player_body(frame->game, player), RK_TYPE(Health), &health);
        rk_ui_bar(ui, health.left / talents.vigour, "{0} / {1}", .color = RED, .size.x = 180,
                  .values = RK_STRINGS(rk_ui_format(ui, "%d", (int)health.left),
                                       rk_ui_format(ui, "%d", (int)talents.vigour)));
    }
}

RK_ON(frame)
void show_hud(const Horde *self, rk_ui *ui, const rk_frame *frame) {
    const int32_t waves = (int32_t)RK_READ(frame, Level, self->level)->waves.count;
    const int32_t wave = rk_min_int((int32_t)self->wave + 1, waves);
    rk_ui_panel(ui, .grow = 1, .padding = 8);
    rk_ui_row(ui, .gap = 16);
    show_health_bar(ui, frame, first_local_player(frame->game));
    rk_ui_bar(ui, (float)self->experience / (float)self->next_level_at, .grow = 1);
    rk_ui_label(ui, "Wave {0} of {1}", .bold = true,
                .values = RK_STRINGS(rk_ui_format(ui, "%d", wave), rk_ui_format(ui, "%d", waves)));
    rk_ui_end(ui);
    rk_ui_end(ui);
}

/// Returns whether it stays open.
static bool show_pause(rk_ui *ui, rk_audio *audio, rk_game *game) {
    rk_ui_menu(ui, "Paused", .is_shared = true, .order = 1);
    const bool resumes = rk_ui_button(ui, "Resume") || rk_ui_wants_back(ui);
    show_settings(ui, audio, game);
    const bool gives_up = rk_ui_button(ui, "Give up", .tooltip = "Back to the title screen");
    if (gives_up) {
        rk_game_load_scene(game, &(rk_scene_request){"scene", RK_STRINGS("path=menu.scene")});
    }
    rk_ui_end(ui);
    return !resumes && !gives_up;
}

RK_ON(frame)
void follow_pause(const Horde *self, rk_ui *ui, rk_audio *audio, const rk_frame *frame) {
    rk_game *game = frame->game;
    for (uint32_t player = 0; player < rk_game_seat_count(game); player++) {
        if (rk_ui_wants_menu(ui, player)) {
            rk_game_set_paused(game, true);
        }
    }
    // The menu would hide what the time bar is there to show.
    if (rk_game_is_paused(game) && !rk_game_is_held(game) && !show_pause(ui, audio, game)) {
        rk_game_set_paused(game, false);
    }
}

static bool show_card(rk_ui *ui, Upgrade upgrade, int32_t card) {
    static const struct {
        const char *name, *effect;
    } words[] = {
        [UPGRADE_SPEED] = {"Swift", "You run faster."},
        [UPGRADE_REACH] = {"Far reach", "Your pulse spreads further."},
        [UPGRADE_PULSE] = {"Quick pulse", "Your pulse comes a fifth sooner."},
        [UPGRADE_VIGOUR] = {"Hardy", "You have five more health, from your next life on."},
    };
    const bool is_picked = rk_ui_card(ui, .size = {200, 200}, .key = (rk_key)(RK_KEY_1 + card));
    rk_ui_heading(ui, words[upgrade].name, .text_size = 22, .align = RK_ALIGN_CENTER);
    rk_ui_label(ui, words[upgrade].effect, .align = RK_ALIGN_CENTER, .grow = 1);
    rk_ui_label(ui, rk_ui_format(ui, "%d", card + 1), .align = RK_ALIGN_CENTER, .color = FAINT);
    rk_ui_end(ui);
    return is_picked;
}

/// Players who share this machine pick in turn.
RK_ON(frame)
void show_cards(const LevelUp *self, rk_ui *ui, const rk_frame *frame) {
    uint32_t player = 0;
    while (player < rk_game_seat_count(frame->game) &&
           (!rk_game_player_is_local(frame->game, player) || (self->have_picked >> player & 1) != 0)) {
        player++;
    }
    if (player == rk_game_seat_count(frame->game)) {
        rk_ui_label(ui, "Waiting for the others", .anchor = RK_ANCHOR_CENTER);
        return;
    }
    rk_ui_menu(ui, rk_game_seat_count(frame->game) > 1 ? "Player {0}, choose a talent" : "Choose a talent",
               .player = player, .values = RK_STRINGS(rk_ui_format(ui, "%u", player + 1)));
    rk_ui_row(ui);
    for (int32_t card = 0; card < (int32_t)self->cards.count; card++) {
        if (show_card(ui, self->cards.items[card], card)) {
            rk_game_send_command(frame->game, player, RK_VALUE(Pick, .card = card));
        }
    }
    rk_ui_end(ui);
    rk_ui_bar(ui, 1 - rk_cooldown_progress(&self->patience), .size.y = 6);
    if (rk_ui_wants_back(ui)) {
        rk_game_set_paused(frame->game, true);
    }
    rk_ui_end(ui);
}
