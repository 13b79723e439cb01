#pragma once
#include "assets/problems.h"
#include "host/reload/workshop.h"
#include "sim/tape/tape.h"

/// Makes a game with no scene of a builder, which is gone either way. `replay` may be NULL.
typedef rk_game *rk_assembler(void *user, rk_builder *builder, rk_tape *replay);

typedef enum rk_edition_voice { RK_EDITION_HELD, RK_EDITION_HEARD, RK_EDITION_SILENT } rk_edition_voice;

/// A project as it was at one time: its code, and the game that is made of that. One thread has it at a time.
typedef struct rk_edition {
    rk_build build;
    rk_game *game;   ///< NULL until it is assembled.
    rk_scene *scene; ///< Before the game starts in it, and after it has retired. Otherwise NULL.
    rk_tape terms;   ///< One segment, with those of the scene to load.
    bool is_of_replay;

    /// Each edition counts its own problems, so that those of one that is replaced are forgotten with it.
    rk_report report;
    rk_edition_voice voice;
    rk_report *audience;
    rk_problems held;
} rk_edition;

/// `audience` is shown the problems once they are heard, and never counts them.
rk_edition *rk_edition_create(rk_report *audience, rk_edition_voice voice);
/// On the game thread: notes which scene it is to load.
void rk_edition_aim(rk_edition *edition, const rk_game *running);
/// On any thread: builds the project, assembles a game and loads that scene. It has no `scene` if that failed.
void rk_edition_prepare(rk_edition *edition, const rk_workshop *workshop, const char *project, rk_assembler *assemble,
                        void *user);
/// Whether it has loaded the scene that the game is in by now.
bool rk_edition_fits(const rk_edition *edition, const rk_game *running);
/// Shows the problems that it has held, and keeps them.
void rk_edition_show_problems(const rk_edition *edition);
/// NULL is fine.
void rk_edition_destroy(rk_edition *edition, const rk_workshop *workshop);
