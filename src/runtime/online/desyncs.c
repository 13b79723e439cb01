// Finds that this machine's state is not the host's, and leaves a report and a replay for the maker.
#include "runtime/online/online.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "net/codes.h"
#include "runtime/options.h"
#include "sim/diff.h"

/// A game that is not deterministic may go astray again and again.
#define MOST_REPORTS 3

/// Without an ending. NULL if there is nowhere to write, or enough has been.
static const char *report_path(const rk_online *online, rk_arena *arena) {
    const rk_game *game = online->game;
    const char *folder = rk_options_text(game->options, "net.desync_folder");
    folder = folder[0] != '\0' ? folder : rk_project_cache_folder(arena, &game->parts->project);
    if (game->lobby.desyncs > MOST_REPORTS || folder == NULL || !rk_make_folder(folder, NULL)) {
        return NULL;
    }
    const rk_mark ours = online->desync.ours;
    return rk_path_join(arena, folder,
                        rk_arena_format(arena, "desync-%llu-%08x", (unsigned long long)ours.tick, (unsigned)ours.hash));
}

/// From the last state that was the host's too, up to the first that is not.
static bool write_replay(rk_online *online, const char *path) {
    rk_sim *sim = rk_online_sim(online);
    const uint64_t now = sim->now;
    if (!rk_sim_look_back(sim, online->agreed)) {
        return false;
    }
    const rk_billing billing = rk_timeline_billing(online->game);
    rk_tape tape = {0};
    rk_segment *segment = rk_tape_begin_segment(&tape, sim, RK_ORIGIN_STATE, &billing);
    rk_segment_take_keyframe(segment, segment->first, sim, true);
    rk_sim_look_ahead(sim, now);

    rk_segment_add_ticks(segment, sim, online->desync.ours.tick);
    rk_segment_add_hash(segment, online->desync.ours.hash);
    const bool ok = rk_tape_save(&tape, RK_TAPE_RECORDING, rk_tape_start(&tape), rk_tape_end(&tape), path, NULL);
    rk_tape_free(&tape);
    return ok;
}

static void open_desync(rk_online *online, rk_mark ours, uint64_t hosts_hash) {
    rk_desync *desync = &online->desync;
    rk_sim *sim = rk_online_sim(online);
    const uint64_t now = sim->now;
    online->game->lobby.desyncs++;
    online->meters.shown.repairs++;
    desync->ours = ours;
    desync->hosts_hash = hosts_hash;
    if (rk_sim_look_back(sim, ours.tick)) {
        rk_snapshot_write(sim->world->state, rk_sim_snapshot_header(sim), &desync->state);
        rk_sim_look_ahead(sim, now);
    }
    rk_arena arena = {0};
    const char *path = report_path(online, &arena);
    const char *replay = path != NULL ? rk_arena_format(&arena, "%s.replay", path) : NULL;
    if (replay != NULL && write_replay(online, replay)) {
        rk_text_append(&desync->replay_path, replay);
    }
    rk_arena_free(&arena);
    rk_online_ask_for_state(online, ours.tick);
}

static void compare(rk_online *online, rk_mark ours, rk_mark hosts) {
    if (ours.tick != hosts.tick || ours.tick <= online->compared || online->awaits_state) {
        return;
    }
    online->compared = ours.tick;
    if (ours.hash == hosts.hash) {
        online->agreed = ours.tick;
    } else {
        open_desync(online, ours, hosts.hash);
    }
}

void rk_online_compare_marks(rk_online *online) {
    const rk_online_news *news = &online->news;
    rk_sim *sim = rk_online_sim(online);
    const uint64_t remembered = (uint64_t)(RK_REMEMBERED_MARKS - 1) * RK_TICKS_BETWEEN_MARKS;
    const uint64_t first = rk_later(online->compared, rk_since(online->settled, remembered));
    for (uint64_t tick = first; tick <= online->settled;
         tick += RK_TICKS_BETWEEN_MARKS - tick % RK_TICKS_BETWEEN_MARKS) {
        if (online->marks[rk_mark_slot(tick)].tick == tick) {
            compare(online, online->marks[rk_mark_slot(tick)], news->marks[rk_mark_slot(tick)]);
        }
    }
    if (news->has_run_its_course && sim->now == news->last_mark.tick && online->confirmed >= sim->now) {
        compare(online, (rk_mark){sim->now, rk_sim_hash(sim)}, news->last_mark);
    }
}

static void describe(rk_online *online, const rk_state *hosts, uint64_t tick, rk_text *text) {
    const rk_desync *desync = &online->desync;
    rk_sim *sim = rk_online_sim(online);
    const uint64_t now = sim->now;
    rk_state *kept = NULL;
    if (hosts != NULL && tick == desync->ours.tick && desync->state.count > 0) {
        kept =
            rk_snapshot_read(sim->world->state, (rk_reader){(const uint8_t *)desync->state.items, desync->state.count},
                             NULL, &(rk_snapshot_header){0}, &(rk_report){0});
    }
    const bool has_ours = kept != NULL || (hosts != NULL && tick <= online->settled && rk_sim_look_back(sim, tick));
    rk_text_printf(text, "at tick %llu this machine's state was not the host's: ",
                   (unsigned long long)(has_ours ? tick : desync->ours.tick));
    if (!has_ours || !rk_state_diff(kept != NULL ? kept : sim->world->state, "here", hosts, "on the host", text)) {
        rk_text_printf(text, "its hash was %016llx here and %016llx on the host", (unsigned long long)desync->ours.hash,
                       (unsigned long long)desync->hosts_hash);
    }
    rk_sim_look_ahead(sim, now);
    rk_state_destroy(kept);
}

void rk_online_report_desync(rk_online *online, const rk_state *hosts, uint64_t tick) {
    rk_desync *desync = &online->desync;
    if (desync->ours.tick == 0) {
        return;
    }
    rk_text text = {0};
    describe(online, hosts, tick, &text);
    rk_text_printf(&text, "; %srun `retick check` and --sync-test to find what is not deterministic",
                   hosts != NULL ? "play goes on from the host's state, but " : "");
    if (desync->replay_path.count > 0) {
        rk_text_printf(&text, ", and see the replay %s", desync->replay_path.items);
    }
    rk_arena arena = {0};
    const char *path = report_path(online, &arena);
    path = path != NULL ? rk_arena_format(&arena, "%s.txt", path) : NULL;
    if (online->game->lobby.desyncs <= MOST_REPORTS) {
        rk_report_warning(online->game->report, RK_CODE_DESYNC, (rk_place){.file = path}, "%s", text.items);
    }
    rk_text_append(&text, "\n");
    if (path != NULL) {
        rk_write_file(path, text.items, text.count, NULL);
    }
    rk_arena_free(&arena);
    rk_array_free(&text);
    rk_array_free(&desync->state);
    rk_array_free(&desync->replay_path);
    desync->ours.tick = 0;
}
