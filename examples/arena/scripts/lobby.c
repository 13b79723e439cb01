// The title's menus. This is the only file that knows that there is a network.
#include "screens.h"

#include <retick/online.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHAT_LINES = 5, SECONDS_FOR_A_LINE = 12, MOST_PLAYERS_HERE = 4, MENU_WIDTH = 480, MENU_MARGIN = 30 };

typedef enum Page { PAGE_TITLE, PAGE_HOST, PAGE_JOIN, PAGE_SETTINGS } Page;

typedef struct ChatLine {
    char name[RK_PLAYER_NAME_SIZE], text[RK_CHAT_SIZE];
    uint32_t player;
    float seconds_left;
} ChatLine;

struct Lobby {
    Page page;
    float players_here;
    char name[RK_PLAYER_NAME_SIZE], password[64];
    char host_address[RK_ADDRESS_SIZE], join_address[RK_ADDRESS_SIZE];
    char failure[256]; ///< Why the last match could not be had, or has broken off.
    char draft[RK_CHAT_SIZE];
    ChatLine chat[CHAT_LINES]; ///< The newest is last.
};

static void *create_lobby(rk_services *services, void *user, rk_error *err) {
    const rk_options *options = RK_SERVICE(services, rk_options, err);
    Lobby *lobby = calloc(1, sizeof *lobby);
    if (lobby != NULL) {
        lobby->players_here = (float)rk_max_int((int32_t)rk_options_integer(options, "players.local"), 1);
        snprintf(lobby->name, sizeof lobby->name, "%s", rk_options_text(options, "net.name"));
        snprintf(lobby->password, sizeof lobby->password, "%s", rk_options_text(options, "net.password"));
        snprintf(lobby->host_address, sizeof lobby->host_address, "%s", rk_options_text(options, "net.address"));
    }
    return lobby;
}

static void destroy_lobby(void *lobby, void *user) {
    free(lobby);
}

RK_SETUP bool add_lobby(rk_builder *builder, rk_error *err) {
    rk_builder_add_service(builder, &(rk_service_desc){"Lobby", RK_LIFETIME_SINGLETON, create_lobby, destroy_lobby});
    return true;
}

static void note_end(void *user, const rk_online_ended *event, rk_delivery *delivery) {
    Lobby *lobby = user;
    snprintf(lobby->failure, sizeof lobby->failure, "%s", event->code != 0 ? event->reason : "");
    // The menu shows the reason, so the engine need not.
    rk_delivery_cancel(delivery);
}

static void note_chat(void *user, const rk_chat_received *event, rk_delivery *delivery) {
    Lobby *lobby = user;
    memmove(lobby->chat, lobby->chat + 1, sizeof lobby->chat - sizeof lobby->chat[0]);
    ChatLine *line = &lobby->chat[CHAT_LINES - 1];
    *line = (ChatLine){.player = event->player, .seconds_left = SECONDS_FOR_A_LINE};
    snprintf(line->name, sizeof line->name, "%s", event->name);
    snprintf(line->text, sizeof line->text, "%s", event->text);
}

RK_FRAME_SYSTEM(phase = game_start)
void subscribe(Lobby *lobby, rk_events *events) {
    RK_SUBSCRIBE(events, rk_online_ended, note_end, .user = lobby);
    RK_SUBSCRIBE(events, rk_chat_received, note_chat, .user = lobby);
}

static void turn_to(Lobby *lobby, Page page) {
    lobby->page = page;
    lobby->failure[0] = '\0';
}

static rk_online_desc describe(Lobby *lobby, const char *address) {
    lobby->failure[0] = '\0';
    return (rk_online_desc){address, lobby->name, lobby->password, .local_players = (uint32_t)lobby->players_here};
}

static void play_offline(const Lobby *lobby, rk_game *game) {
    for (uint32_t player = 0; player < rk_game_seat_count(game); player++) {
        if (player < (uint32_t)lobby->players_here) {
            rk_game_join(game, player);
        } else {
            rk_game_leave(game, player);
        }
    }
    rk_game_load_scene(game, &(rk_scene_request){"scene", RK_STRINGS("path=match.scene")});
}

static void show_hint(rk_ui *ui, const char *hint) {
    rk_ui_label(ui, hint, .text_size = 14, .color = FAINT, .align = RK_ALIGN_CENTER);
}

static void show_first_page(Lobby *lobby, rk_ui *ui, rk_game *game) {
    show_hint(ui, "The last penguin on the ice wins");
    if (rk_ui_button(ui, "Play offline")) {
        turn_to(lobby, PAGE_TITLE);
        play_offline(lobby, game);
    }
    static const char *const captions[] = {
        [PAGE_HOST] = "Host a game", [PAGE_JOIN] = "Join a game", [PAGE_SETTINGS] = "Settings"};
    for (Page page = PAGE_HOST; page <= PAGE_SETTINGS; page++) {
        if (rk_ui_button(ui, captions[page])) {
            turn_to(lobby, page);
        }
    }
    rk_ui_slider(ui, &lobby->players_here, "Players here: {0}", .min = 1, .max = MOST_PLAYERS_HERE, .step = 1,
                 .values = RK_STRINGS(rk_ui_format(ui, "%d", (int)lobby->players_here)));
    if (rk_ui_button(ui, "Quit")) {
        rk_game_quit(game, 0);
    }
    show_hint(ui, "W A S D slide  ·  Space dashes  ·  Left Shift braces\nA second player has the arrows, Right Ctrl "
                  "and Right Shift");
}

static void show_credentials(Lobby *lobby, rk_ui *ui) {
    rk_ui_entry(ui, lobby->name, sizeof lobby->name, "Your name");
    rk_ui_entry(ui, lobby->password, sizeof lobby->password, "Password", .is_secret = true);
}

static void show_host_page(Lobby *lobby, rk_ui *ui, rk_game *game) {
    show_credentials(lobby, ui);
    const bool is_confirmed = rk_ui_entry(ui, lobby->host_address, sizeof lobby->host_address, "Address");
    show_hint(ui, "HOST:PORT to listen there, or @HOST:PORT for a relay's code");
    if (rk_ui_button(ui, "Host", .is_default = true) || is_confirmed) {
        const rk_online_desc desc = describe(lobby, lobby->host_address);
        rk_game_host_online(game, &desc);
    }
}

/// Returns the address of the one that was picked, or NULL.
static const char *show_lan_games(rk_ui *ui, rk_game *game) {
    size_t count = 0;
    const rk_lan_game *games = rk_game_lan_games(game, &count);
    const char *picked = NULL;
    show_hint(ui, count == 0 ? "Looking for games on your network" : "On your network");
    rk_ui_list(ui);
    for (size_t i = 0; i < count; i++) {
        const char *const *values =
            RK_STRINGS(games[i].name, rk_ui_format(ui, "%u/%u", games[i].players, games[i].seats));
        if (rk_ui_button(ui, games[i].has_password ? "{0}  ·  {1}  ·  password" : "{0}  ·  {1}", .values = values)) {
            picked = games[i].address;
        }
    }
    rk_ui_end(ui);
    return picked;
}

static void show_join_page(Lobby *lobby, rk_ui *ui, rk_game *game) {
    show_credentials(lobby, ui);
    bool joins = rk_ui_entry(ui, lobby->join_address, sizeof lobby->join_address, "Address", .is_default = true);
    show_hint(ui, "HOST:PORT, or CODE@HOST:PORT through a relay");
    joins |= rk_ui_button(ui, "Join", .is_disabled = lobby->join_address[0] == '\0');
    const char *picked = show_lan_games(ui, game);
    if (joins || picked != NULL) {
        const rk_online_desc desc = describe(lobby, picked != NULL ? picked : lobby->join_address);
        rk_game_join_online(game, &desc);
    }
}

static void show_wait(rk_ui *ui, rk_game *game) {
    rk_ui_menu(ui, "One moment", .is_shared = true, .anchor = RK_ANCHOR_LEFT, .offset.x = MENU_MARGIN,
               .size.x = MENU_WIDTH);
    if (rk_ui_button(ui, "Cancel") || rk_ui_wants_back(ui)) {
        rk_game_leave_online(game);
    }
    rk_ui_end(ui);
}

RK_ON(frame)
void show_title(const Title *self, Lobby *lobby, rk_ui *ui, rk_audio *audio, const rk_frame *frame) {
    static const char *const titles[] = {"Arena", "Host a game", "Join a game", "Settings"};
    const Page page = lobby->page;
    if (rk_game_online_status(frame->game).state != RK_OFFLINE) {
        show_wait(ui, frame->game);
        return;
    }
    rk_ui_menu(ui, titles[page], .is_shared = true, .anchor = RK_ANCHOR_LEFT, .offset.x = MENU_MARGIN,
               .size.x = MENU_WIDTH, .text_size = page == PAGE_TITLE ? 64 : 0);
    if (lobby->failure[0] != '\0') {
        rk_ui_label(ui, "No match: {0}", .values = RK_STRINGS(lobby->failure), .color = {255, 140, 130, 255},
                    .text_size = 16);
    }
    if (page == PAGE_TITLE) {
        show_first_page(lobby, ui, frame->game);
    } else if (page == PAGE_HOST) {
        show_host_page(lobby, ui, frame->game);
    } else if (page == PAGE_JOIN) {
        show_join_page(lobby, ui, frame->game);
    } else {
        show_settings(ui, audio, frame->game);
    }
    if (page != PAGE_TITLE && (rk_ui_button(ui, "Back") || rk_ui_wants_back(ui))) {
        turn_to(lobby, PAGE_TITLE);
    }
    rk_ui_end(ui);
}

const char *name_of(rk_ui *ui, const rk_game *game, uint32_t place) {
    const char *name = rk_game_player_name(game, place);
    if (!rk_game_player_is_present(game, place)) {
        return rk_ui_format(ui, "Bot %u", place + 1);
    }
    // Players who share a machine share its name.
    bool is_shared = name[0] == '\0';
    for (uint32_t other = 0; other < PLACES; other++) {
        is_shared |= other != place && strcmp(rk_game_player_name(game, other), name) == 0;
    }
    return is_shared ? rk_ui_format(ui, "%s %u", name[0] != '\0' ? name : "Player", place + 1) : name;
}

void show_company(Lobby *lobby, rk_ui *ui, rk_game *game) {
    const rk_online_status status = rk_game_online_status(game);
    if (status.state == RK_OFFLINE) {
        return;
    }
    if (status.is_host) {
        rk_ui_label(ui, "Others join at {0}", .text_size = 15, .color = GOLD, .values = RK_STRINGS(status.address));
    }
    if (rk_ui_entry(ui, lobby->draft, sizeof lobby->draft, "Say") && rk_game_send_chat(game, lobby->draft)) {
        lobby->draft[0] = '\0';
    }
}

RK_FRAME_SYSTEM()
void show_chat(Lobby *lobby, rk_ui *ui, const rk_frame *frame) {
    rk_ui_column(ui, .anchor = RK_ANCHOR_BOTTOM_LEFT, .size.x = 340, .gap = 2);
    for (ChatLine *line = lobby->chat; line < lobby->chat + CHAT_LINES; line++) {
        line->seconds_left -= frame->unscaled_dt;
        if (line->seconds_left > 0) {
            rk_ui_label(ui, "{0}: {1}", .values = RK_STRINGS(line->name, line->text), .text_size = 16,
                        .color = line->player < PLACES ? color_of(line->player) : FAINT);
        }
    }
    rk_ui_end(ui);
}

void leave_match(rk_game *game) {
    if (rk_game_online_status(game).state != RK_OFFLINE) {
        rk_game_leave_online(game);
    } else {
        rk_game_load_scene(game, &(rk_scene_request){"scene", RK_STRINGS("path=title.scene")});
    }
}
