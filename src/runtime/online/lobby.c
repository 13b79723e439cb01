// What a game's menus call.
#include "runtime/online/online.h"

#include "base/hash.h"
#include "base/os/clock.h"
#include "base/unicode.h"

static const char *kept(rk_arena *arena, const char *text) {
    return text != NULL ? rk_arena_string(arena, text) : NULL;
}

static void wish_for(rk_game *game, rk_online_wish wish, const rk_online_desc *desc) {
    RK_CHECK_GAME_THREAD(game->tasks);
    rk_lobby *lobby = &game->lobby;
    rk_arena arena = {0};
    lobby->wish = wish;
    lobby->is_from_flags = false;
    lobby->is_dedicated = false;
    lobby->desc = *desc;
    lobby->desc.address = kept(&arena, desc->address);
    lobby->desc.name = kept(&arena, desc->name);
    lobby->desc.password = kept(&arena, desc->password);
    if (desc->scene.name != NULL) {
        lobby->desc.scene = rk_scene_request_copy(&arena, &desc->scene);
    }
    rk_arena_free(&lobby->desc_arena);
    lobby->desc_arena = arena;
}

void rk_game_host_online(rk_game *game, const rk_online_desc *desc) {
    wish_for(game, RK_WISH_TO_HOST, desc);
}

void rk_game_join_online(rk_game *game, const rk_online_desc *desc) {
    wish_for(game, RK_WISH_TO_JOIN, desc);
}

void rk_game_leave_online(rk_game *game) {
    wish_for(game, RK_WISH_TO_LEAVE, &(rk_online_desc){0});
}

void rk_lobby_free(rk_lobby *lobby) {
    rk_lan_search_close(lobby->search);
    rk_arena_free(&lobby->desc_arena);
    rk_array_free(&lobby->identity);
}

const char *rk_game_player_name(const rk_game *game, uint32_t player) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return rk_online_is_in_match(game) && player < RK_MAX_PLAYERS ? game->online->news.roster.names[player] : "";
}

bool rk_game_send_chat(rk_game *game, const char *text) {
    RK_CHECK_GAME_THREAD(game->tasks);
    rk_online *online = game->online;
    rk_net_message message = {RK_SAY_CHAT, .chat = {0}};
    rk_copy_plain_text(message.chat.text, sizeof message.chat.text, text, strlen(text));
    if (online == NULL || !online->news.is_welcome || message.chat.text[0] == '\0' ||
        !rk_allowance_take(&online->chat, RK_CHAT_RATION, 1, online->now_ns)) {
        return false;
    }
    rk_mutex_lock(online->match->lock);
    rk_client_say(&online->match->client, &message);
    rk_mutex_unlock(online->match->lock);
    return true;
}

const rk_lan_game *rk_game_lan_games(rk_game *game, size_t *count) {
    RK_CHECK_GAME_THREAD(game->tasks);
    rk_lobby *lobby = &game->lobby;
    const char *address = rk_options_text(game->options, "net.lan");
    const char *name = game->parts->project.name;
    *count = 0;
    if (lobby->search == NULL && !lobby->search_has_failed && address[0] != '\0') {
        rk_error err;
        lobby->search = rk_lan_search_open(&(rk_lan_desc){address, rk_hash_name(name != NULL ? name : "")}, &err);
        lobby->search_has_failed = lobby->search == NULL;
        if (lobby->search_has_failed) {
            err.severity = RK_SEVERITY_WARNING;
            rk_report_add(game->report, &err);
        }
    }
    return lobby->search != NULL ? rk_lan_search_update(lobby->search, rk_clock_ns(), count) : NULL;
}
