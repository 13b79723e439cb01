#include "host/reload/edition.h"

#include "runtime/scene_instance.h"
#include "runtime/tasks.h"
#include "runtime/timeline/succession.h"
#include "sim/sim.h"

static void receive_problem(void *user, const rk_error *problem) {
    rk_edition *edition = user;
    if (edition->voice != RK_EDITION_SILENT) {
        rk_report uncounted = edition->voice == RK_EDITION_HELD
                                  ? rk_problems_collect(&edition->held)
                                  : (rk_report){edition->audience->receive, edition->audience->user};
        rk_report_add(&uncounted, problem);
    }
}

rk_edition *rk_edition_create(rk_report *audience, rk_edition_voice voice) {
    rk_edition *edition = RK_NEW(rk_edition, 1);
    *edition = (rk_edition){.report = {receive_problem, edition}, .voice = voice, .audience = audience};
    return edition;
}

static const rk_terms *terms_of_game(const rk_game *game) {
    return &rk_tape_segment(game->timeline.tape, game->timeline.at.serial)->terms;
}

void rk_edition_aim(rk_edition *edition, const rk_game *running) {
    const rk_terms *terms = terms_of_game(running);
    rk_segment *copy = rk_segment_create(0, 0);
    copy->terms = rk_terms_read(&(rk_reader){terms->bytes, terms->size}, &copy->arena);
    rk_tape_append(&edition->terms, copy);
    edition->is_of_replay = running->session.desc.replay != NULL;
}

void rk_edition_prepare(rk_edition *edition, const rk_workshop *workshop, const char *project, rk_assembler *assemble,
                        void *user) {
    edition->build = workshop->build(project, false, &edition->report);
    rk_builder *builder = edition->build.builder;
    edition->build.builder = NULL;
    // A game may start without a plugin that is broken, but one that went on without it would lose that plugin's state.
    if (builder == NULL || edition->report.error_count > 0) {
        rk_builder_destroy(builder);
        return;
    }
    edition->game = assemble(user, builder, edition->is_of_replay ? &edition->terms : NULL);
    if (edition->game == NULL) {
        return;
    }
    if (edition->report.error_count == 0) {
        edition->scene = rk_succession_load(edition->game, &edition->terms.segments.items[0]->terms);
        rk_scene_release_problems(edition->scene, false);
    }
    rk_tasks_let_go(edition->game->tasks);
}

bool rk_edition_fits(const rk_edition *edition, const rk_game *running) {
    const rk_sim_desc *desc = &edition->scene->sim->desc;
    return rk_scene_request_hash(&edition->scene->request) == rk_scene_request_hash(&running->scene->request) &&
           desc->player_count == running->scene->sim->desc.player_count;
}

void rk_edition_show_problems(const rk_edition *edition) {
    rk_problems_pass_on(&edition->held, &(rk_report){edition->audience->receive, edition->audience->user});
}

void rk_edition_destroy(rk_edition *edition, const rk_workshop *workshop) {
    if (edition == NULL) {
        return;
    }
    edition->voice = RK_EDITION_SILENT;
    if (edition->game != NULL) {
        rk_tasks_take_over(edition->game->tasks);
        rk_scene_destroy(edition->scene);
        rk_game_destroy(edition->game);
    }
    workshop->unload(edition->build.code);
    rk_array_free(&edition->build.inputs);
    rk_tape_free(&edition->terms);
    rk_problems_free(&edition->held);
    free(edition);
}
