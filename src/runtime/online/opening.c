// Turns a wish and the options into a match.
#include "runtime/online/online.h"

#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/file.h"
#include "base/os/random.h"
#include "net/codes.h"
#include "runtime/options.h"

/// For a game that has not said how many can play.
#define DEFAULT_SEATS 8
#define LEAST_WINDOW_MS 50
#define MOST_WINDOW_MS 2000

static int compare_names(const void *a, const void *b) {
    return strcmp((*(const rk_type *const *)a)->name, (*(const rk_type *const *)b)->name);
}

static void list_sendable(const rk_builder *parts, rk_rules *rules) {
    for (size_t i = 0; i < parts->types.count; i++) {
        const rk_type *type = parts->types.items[i];
        bool is_new = rk_type_is_sendable(type);
        for (size_t j = 0; j < rules->sendable.count; j++) {
            is_new &= rules->sendable.items[j]->id != type->id;
        }
        if (is_new) {
            rk_array_push(&rules->sendable, type);
        }
    }
    if (rules->sendable.count > 0) {
        qsort(rules->sendable.items, rules->sendable.count, sizeof(const rk_type *), compare_names);
    }
}

static rk_rules rules_of(const rk_game *game) {
    const rk_project *project = &game->parts->project;
    rk_rules rules = {.tick_rate = game->settings.tick_rate, .action_count = project->action_count};
    rk_fingerprint *print = &rules.fingerprint;
    list_sendable(game->parts, &rules);
    print->name = rk_hash_name(project->name != NULL ? project->name : "");
    print->scripts = game->parts->source_hash;
    print->options = rk_hash_strings(0, rk_options_of_simulation(game->options, NULL));
    // A host that embeds the engine may have no sources to hash, and packets could then not be read.
    for (size_t i = 0; i < rules.sendable.count; i++) {
        const rk_type *type = rules.sendable.items[i];
        print->scripts = rk_hash_combine(rk_hash_combine(print->scripts, type->id), type->size);
    }
    for (uint32_t i = 0; i < project->action_count; i++) {
        rules.actions[i] = project->actions[i];
        print->actions =
            rk_hash_combine(print->actions, rk_hash_name(rules.actions[i].name) + rules.actions[i].axis_steps);
    }
    return rules;
}

/// A player who starts the game again gets their seats back too. Headless runs leave nothing in the user's folder.
static void make_identity(rk_game *game, rk_text *identity) {
    rk_user_file file = {0};
    json_t *kept = game->desc.waits_for_scenes ? NULL : rk_user_file_open(&file, game, "online.json").value;
    const char *known = json_string_value(json_object_get(kept, "identity"));
    if (known != NULL && known[0] != '\0') {
        rk_text_append(identity, known);
    } else {
        rk_text_printf(identity, "%016llx%016llx", (unsigned long long)rk_random_bits(),
                       (unsigned long long)rk_random_bits());
        if (kept != NULL) {
            json_object_set_new(kept, "identity", json_string(identity->items));
            rk_user_file_save(&file);
        }
    }
    rk_user_file_close(&file);
}

static const char *identity_of(rk_game *game) {
    const char *given = rk_options_text(game->options, "net.identity");
    if (given[0] == '\0' && game->lobby.identity.count == 0) {
        make_identity(game, &game->lobby.identity);
    }
    return given[0] != '\0' ? given : game->lobby.identity.items;
}

static uint32_t count_of(const rk_game *game, const char *key) {
    return (uint32_t)rk_options_integer(game->options, key);
}

static const char *text_or_option(const rk_game *game, const char *text, const char *key) {
    return text != NULL ? text : rk_options_text(game->options, key);
}

static rk_net_conditions conditions_of(const rk_options *options) {
    return (rk_net_conditions){(float)rk_options_number(options, "net.simulate.delay_ms"),
                               (float)rk_options_number(options, "net.simulate.jitter_ms"),
                               (float)rk_options_number(options, "net.simulate.loss"),
                               (float)rk_options_number(options, "net.simulate.duplication"),
                               (float)rk_options_number(options, "net.simulate.reordering"),
                               (uint64_t)rk_options_integer(options, "net.simulate.seed")};
}

static bool is_loopback(const char *address) {
    return rk_starts_with(address, "127.") || rk_starts_with(address, "localhost:");
}

/// A host is listed only where those who find it could join it.
static const char *lan_address_of(const rk_game *game, const rk_match_desc *desc) {
    const char *lan = rk_options_text(game->options, "net.lan");
    const bool is_listed = lan[0] != '\0' && !desc->network->is_simulated && strchr(desc->link.address, '@') == NULL &&
                           (is_loopback(lan) || !is_loopback(desc->link.address));
    return is_listed ? lan : NULL;
}

static void plan_hosting(rk_game *game, rk_match_desc *desc) {
    rk_lobby *lobby = &game->lobby;
    const bool has_seats = rk_options_origin(game->options, "players.seats").layer != RK_OPTION_FROM_DEFAULT;
    const uint32_t seats = lobby->desc.seats != 0 ? lobby->desc.seats
                           : has_seats            ? game->settings.seats
                                                  : DEFAULT_SEATS;
    const uint32_t starting = (uint32_t)rk_later(lobby->desc.starting_players, desc->players);
    const rk_session_desc *session = &game->session.desc;
    desc->authority = (rk_authority_desc){
        .seed = lobby->is_from_flags ? game->desc.seed : rk_hash_combine(game->desc.seed, ++lobby->matches_hosted),
        .seat_count = (uint32_t)rk_later(seats, starting),
        .starting_players = starting,
        .most_spectators = count_of(game, "net.spectators"),
        .wait_ms = count_of(game, "net.wait_ms"),
        .rejoin_ms = count_of(game, "net.rejoin_ms"),
        .last_tick = session->has_tick_limit ? session->tick_limit : RK_LAST_TICK};
    // Twice the seats, since one who comes again is there twice for a moment, and one too many must be told so.
    desc->link.most_peers = 2 * desc->authority.seat_count + desc->authority.most_spectators + 1;
    desc->lan_address = lan_address_of(game, desc);
}

static const char *find_obstacle(const rk_game *game, const rk_match_desc *desc) {
    if (game->timeline.is_replay) {
        return "a recording is playing; go online from a game that is not a replay";
    }
    if (game->parts->breaks_determinism) {
        return "the game's code would not run alike on every machine; mend what `retick check` reports";
    }
    if (game->session.desc.sync_test.depth > 0) {
        return "a sync test is running; leave out --sync-test";
    }
    if (desc->players > RK_MAX_PLAYERS || desc->authority.seat_count > RK_MAX_PLAYERS) {
        return "a match has 64 seats at most; ask for fewer";
    }
    return desc->link.address == NULL ? "there is no address to join; give one as HOST:PORT" : NULL;
}

static bool choose_first_scene(rk_online *online, const rk_scene_request *given, rk_error *err) {
    const rk_project *project = &online->game->parts->project;
    const rk_scene_request *usual = project->play_scene.name != NULL ? &project->play_scene : &project->start_scene;
    return rk_scene_order_set(&online->scene, given->name != NULL ? given : usual) ||
           rk_fail(err, RK_CODE_MATCH_SCENE, (rk_place){0},
                   "the scene's name and parameters take over %d bytes, or are not plain UTF-8; shorten or mend them",
                   RK_SCENE_TEXT_SIZE);
}

static bool plan_recording(rk_online *online, rk_error *err) {
    const char *folder = rk_options_text(online->game->options, "net.record_folder");
    if (folder[0] == '\0') {
        return true;
    }
    if (!rk_make_folder(folder, NULL) || !rk_folder_is_writable(folder)) {
        return rk_fail(err, RK_CODE_CANNOT_GO_ONLINE, (rk_place){.file = folder},
                       "matches cannot be recorded in this folder; set net.record_folder to one that can be written");
    }
    char date[RK_DATE_TEXT_SIZE];
    rk_clock_date(date);
    // Many servers may share the folder.
    rk_text_printf(&online->record_path, "%s/match-%s-%08x.replay", folder, date, (unsigned)rk_random_bits());
    return true;
}

static bool open_match(rk_online *online, uint64_t frame_ns, rk_error *err) {
    rk_game *game = online->game;
    const rk_online_desc *wish = &game->lobby.desc;
    const uint32_t usual_players = game->session.seating.starting_players;
    rk_match_desc desc = {
        .network = RK_SERVICE(game->services, rk_network, err),
        .link = {.address = online->is_host ? text_or_option(game, wish->address, "net.address") : wish->address,
                 .listens = online->is_host,
                 .timeout_ms = count_of(game, "net.timeout_ms"),
                 .password = text_or_option(game, wish->password, "net.password"),
                 .key_file = rk_options_text(game->options, "net.key_file"),
                 .pinned_key = rk_options_text(game->options, "net.host_key"),
                 .conditions = conditions_of(game->options)},
        .players = wish->spectates            ? 0
                   : wish->local_players != 0 ? wish->local_players
                                              : usual_players,
        .name = text_or_option(game, wish->name, "net.name"),
        .identity = online->is_host ? "" : identity_of(game)};
    if (desc.network == NULL || (online->is_host && !choose_first_scene(online, &wish->scene, err))) {
        return false;
    }
    if (online->is_host) {
        plan_hosting(game, &desc);
    }
    const char *obstacle = find_obstacle(game, &desc);
    if (obstacle != NULL) {
        return rk_fail(err, RK_CODE_CANNOT_GO_ONLINE, (rk_place){0}, "%s", obstacle);
    }
    if (online->is_host && !plan_recording(online, err)) {
        return false;
    }
    online->now_ns = desc.network->is_simulated ? frame_ns : rk_clock_ns();
    online->match = rk_match_open(&desc, rules_of(game), online->now_ns, err);
    return online->match != NULL;
}

rk_online *rk_online_open(rk_game *game, uint64_t frame_ns, rk_error *err) {
    const rk_lobby *lobby = &game->lobby;
    const rk_session_desc *session = &game->session.desc;
    rk_online *online = RK_NEW(rk_online, 1);
    online->game = game;
    online->is_host = lobby->wish == RK_WISH_TO_HOST;
    online->is_from_flags = lobby->is_from_flags;
    online->is_dedicated = lobby->is_dedicated;
    online->last_tick = session->has_tick_limit ? session->tick_limit : RK_LAST_TICK;
    online->ends_game = session->has_tick_limit;
    if (!open_match(online, frame_ns, err)) {
        rk_array_free(&online->record_path);
        free(online);
        return NULL;
    }
    const uint64_t window_ms =
        rk_earlier(rk_later(game->settings.history.rollback_ms, LEAST_WINDOW_MS), MOST_WINDOW_MS);
    online->window = rk_online_ticks_in_ms(online, window_ms);
    online->meters.since_ns = online->now_ns;
    return online;
}

void rk_online_close(rk_online *online) {
    rk_match_close(online->match, online->now_ns);
    rk_ledger_free(&online->timeline);
    rk_ledger_free(&online->own.turns);
    rk_ledger_free(&online->own.placed);
    rk_array_free(&online->record_path);
    rk_array_free(&online->news.state);
    rk_array_free(&online->desync.state);
    rk_array_free(&online->desync.replay_path);
    free(online);
}
