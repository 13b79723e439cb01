// The scoreboard, the banners and the menus of a match. They only read the simulation, and answer it with commands.
#include "screens.h"

void show_settings(rk_ui *ui, rk_audio *audio, rk_game *game) {
    float music = rk_audio_volume(audio, RK_BUS_MUSIC);
    float effects = rk_audio_volume(audio, RK_BUS_EFFECTS);
    bool is_fullscreen = rk_game_is_fullscreen(game);
    if (rk_ui_slider(ui, &music, "Music", .step = 0.05f)) {
        rk_audio_set_volume(audio, RK_BUS_MUSIC, music);
    }
    if (rk_ui_slider(ui, &effects, "Effects", .step = 0.05f)) {
        rk_audio_set_volume(audio, RK_BUS_EFFECTS, effects);
    }
    if (rk_ui_toggle(ui, &is_fullscreen, "Full screen")) {
        rk_game_set_fullscreen(game, is_fullscreen);
    }
}

/// As the first of this machine's players.
static void send_command(rk_game *game, rk_value command) {
    uint32_t player = 0;
    while (player < rk_game_seat_count(game) && !rk_game_send_command(game, player, command)) {
        player++;
    }
}

static void show_score(rk_ui *ui, const Match *match, uint32_t place, const rk_frame *frame) {
    const Contender *contender = &match->contenders[place];
    const bool is_standing = rk_world_has(frame->world, contender->penguin, RK_TYPE(Penguin));
    const rk_region look = {is_standing ? 0 : DAZED * PENGUIN_CELL, (uint16_t)(place * PENGUIN_CELL), PENGUIN_CELL,
                            PENGUIN_CELL};
    rk_ui_row(ui, .id = place + 1, .gap = 6);
    rk_ui_image(ui, ASSET_PENGUINS_PNG, .source = look, .size = {36, 36},
                .color = {255, 255, 255, is_standing ? 255 : 110});
    rk_ui_label(ui, name_of(ui, frame->game, place), .literal = true, .grow = 1, .text_size = 16,
                .color = is_standing ? color_of(place) : FAINT);
    rk_ui_label(ui, rk_ui_format(ui, "%u", contender->score), .bold = true, .text_size = 22);
    rk_ui_end(ui);
}

RK_ON(frame, without = Title)
void show_scoreboard(const Referee *self, const Match *match, rk_ui *ui, const rk_frame *frame) {
    rk_ui_panel(ui, .size.x = 230, .padding = 14, .gap = 4);
    rk_ui_heading(ui, match->round == 0 ? "On the ice" : "Round {0}", .text_size = 22,
                  .values = RK_STRINGS(rk_ui_format(ui, "%u", match->round)));
    for (uint32_t place = 0; place < PLACES; place++) {
        if (match->contenders[place].is_in) {
            show_score(ui, match, place, frame);
        } else if (rk_game_player_is_present(frame->game, place)) {
            rk_ui_label(ui, "{0} is in the next round", .id = place + 1, .text_size = 14, .color = FAINT,
                        .values = RK_STRINGS(name_of(ui, frame->game, place)));
        }
    }
    rk_ui_label(ui, "First to {0}", .text_size = 14, .color = FAINT,
                .values = RK_STRINGS(rk_ui_format(ui, "%u", match->winning_score)));
    rk_ui_end(ui);
}

static void show_words(rk_draw *draw, const char *words, const char *value, float size, rk_color color) {
    const rk_text_style style = {.size = size,
                                 .width = 760,
                                 .align = RK_ALIGN_CENTER,
                                 .pivot = {0.5f, 0.5f},
                                 .outline = INK,
                                 .bold = true,
                                 .values = RK_STRINGS(value)};
    rk_draw_text(draw, words, (rk_vec2){0, -20}, (rk_pen){color, .layer = 9}, &style);
}

RK_ON(draw, without = Title)
void show_banner(const Referee *self, const Match *match, rk_ui *ui, rk_draw *draw, const rk_frame *frame) {
    const Phase phase = match->phase.state;
    const float seconds = RK_SECONDS_IN_STATE(&match->phase);
    if (phase == COUNTDOWN) {
        const int count = rk_max_int(COUNTDOWN_SECONDS - (int)seconds, 1);
        show_words(draw, "{0}", rk_ui_format(ui, "%d", count), 130, GOLD);
    } else if (phase == BRAWL && seconds < 0.6f) {
        show_words(draw, "Shove!", "", 100, GOLD);
    } else if (phase > BRAWL && match->winner == PLACES) {
        show_words(draw, "All wet!", "", 56, GOLD);
    } else if (phase > BRAWL) {
        show_words(draw, phase == MATCH_OVER ? "{0} rules the ice!" : "{0} takes the round",
                   name_of(ui, frame->game, match->winner), phase == MATCH_OVER ? 64 : 48, color_of(match->winner));
    }
}

static bool show_count(rk_ui *ui, uint32_t *count, const char *caption, float least, float most) {
    float value = (float)*count;
    const bool has_changed = rk_ui_slider(ui, &value, caption, .min = least, .max = most, .step = 1,
                                          .values = RK_STRINGS(rk_ui_format(ui, "%u", *count)));
    *count = (uint32_t)rk_round(value);
    return has_changed;
}

static bool has_players(const rk_game *game) {
    bool has_any = false;
    for (uint32_t player = 0; player < rk_game_seat_count(game); player++) {
        has_any |= rk_game_player_is_local(game, player);
    }
    return has_any;
}

static void show_rules(const Match *match, rk_ui *ui, rk_game *game) {
    if (rk_ui_button(ui, "Start", .is_default = true)) {
        send_command(game, RK_VALUE(Begin));
    }
    uint32_t bots = 0;
    for (uint32_t place = 0; place < PLACES; place++) {
        bots += match->contenders[place].is_in && !rk_game_player_is_present(game, place);
    }
    if (show_count(ui, &bots, "Bots: {0}", 0, PLACES - 1)) {
        send_command(game, RK_VALUE(SetRules, .bots = bots, .winning_score = match->winning_score));
    }
    uint32_t winning_score = match->winning_score;
    if (show_count(ui, &winning_score, "First to {0}", 1, HIGHEST_SCORE)) {
        send_command(game, RK_VALUE(SetRules, .bots = match->bots, .winning_score = winning_score));
    }
}

static void show_gathering(const Match *match, Lobby *lobby, rk_ui *ui, rk_game *game) {
    rk_ui_menu(ui, has_players(game) ? "Ready?" : "Watching", .is_shared = true, .anchor = RK_ANCHOR_BOTTOM_RIGHT,
               .size.x = 340);
    if (has_players(game)) {
        show_rules(match, ui, game);
    }
    show_company(lobby, ui, game);
    if (rk_ui_button(ui, "Leave")) {
        leave_match(game);
    }
    rk_ui_end(ui);
}

/// Returns whether it stays open.
static bool show_pause(Lobby *lobby, rk_ui *ui, rk_audio *audio, rk_game *game) {
    rk_ui_menu(ui, "Menu", .is_shared = true, .size.x = 380);
    const bool resumes = rk_ui_button(ui, "Resume") || rk_ui_wants_back(ui);
    show_company(lobby, ui, game);
    show_settings(ui, audio, game);
    const bool leaves = rk_ui_button(ui, "Leave");
    if (leaves) {
        leave_match(game);
    }
    rk_ui_end(ui);
    return !resumes && !leaves;
}

RK_COMPONENT(Pause, tier = volatile) {
    bool is_open;
};

RK_ON(frame, without = Title)
void show_menus(const Referee *self, Pause *pause, const Match *match, Lobby *lobby, rk_ui *ui, rk_audio *audio,
                const rk_frame *frame) {
    if (match->phase.state == GATHERING) {
        pause->is_open = false;
        show_gathering(match, lobby, ui, frame->game);
    } else if (pause->is_open) {
        pause->is_open = show_pause(lobby, ui, audio, frame->game);
    } else {
        for (uint32_t player = 0; player < rk_game_seat_count(frame->game); player++) {
            pause->is_open |= rk_ui_wants_menu(ui, player);
        }
    }
    // A match that others are in goes on regardless.
    rk_game_set_paused(frame->game, pause->is_open);
}
