#include "commands.h"
#include "toolchain/checking.h"
#include "toolchain/workshop.h"
#include <retick/game.h>
#include <stdio.h>

static void check_project(const char *path, rk_report *report) {
    rk_builder *builder = rk_open_project(path, report);
    if (builder == NULL) {
        return;
    }
    // Code that only breaks determinism still builds, and the assets can be checked against it.
    rk_project_code code = {0};
    rk_project_code_load(&code, &builder->project, true, report);
    rk_project_code_unload(&code);
    const bool has_scripts = rk_builder_load_code(builder, &code, report);

    rk_game *game = rk_assemble_for_checking(builder);
    if (game != NULL) {
        rk_check_game(game, &(rk_check_desc){.lacks_scripts = !has_scripts});
    }
    rk_game_destroy(game);
    rk_project_code_unload(&code);
}

rk_status command_check(const char *const *arguments, rk_report *report) {
    const char *path = read_command_line(arguments, &(rk_flags){0}, "check PROJECT", report);
    if (path == NULL) {
        return RK_STATUS_BAD_USAGE;
    }
    rk_sieve once;
    rk_sieve_init(&once, report);
    check_project(path, &once.report);
    rk_sieve_free(&once);
    (void)fprintf(stderr, "Errors: %u. Warnings: %u.\n", report->error_count, report->warning_count);
    return report->error_count == 0 ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
