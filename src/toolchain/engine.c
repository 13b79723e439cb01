#include "base/os/path.h"
#include "toolchain/build.h"

static bool holds_headers(rk_arena *arena, const char *folder) {
    return rk_path_kind_of(rk_path_join(arena, folder, "retick/generated.h")) == RK_PATH_FILE;
}

rk_engine_places rk_usual_engine_places(rk_arena *arena) {
    const char *program = rk_path_of_program(arena);
    return (rk_engine_places){rk_path_folder(arena, program ? program : RETICK_GENERATOR_PATH), RETICK_INCLUDE_FOLDER,
                              RETICK_GENERATOR_PATH};
}

bool rk_find_engine(rk_script_build *build, rk_engine_places places) {
    rk_arena *arena = &build->arena;
    const char *beside = places.program_folder;
    // An installed engine, a build folder inside the checkout, then the checkout that this was compiled from.
    const char *const folders[] = {rk_path_join(arena, beside, "../include"),
                                   rk_path_join(arena, beside, "../../include"), places.include_folder};
    for (size_t i = 0; i < RK_COUNT(folders) && !build->engine_folder; i++) {
        build->engine_folder = holds_headers(arena, folders[i]) ? rk_path_absolute(arena, folders[i]) : NULL;
    }
    if (!build->engine_folder) {
        return rk_report_error(&build->report, RK_CODE_BUILD_ENGINE_INCOMPLETE, (rk_place){0},
                               "the engine's headers are not in %s; keep `include` beside `bin`, or run `make` again",
                               folders[0]);
    }
    const char *expected = rk_path_join(arena, beside, "retick-gen");
    build->generator = rk_path_kind_of(expected) == RK_PATH_FILE ? expected : places.generator;
    return rk_path_kind_of(build->generator) == RK_PATH_FILE ||
           rk_report_error(&build->report, RK_CODE_BUILD_ENGINE_INCOMPLETE, (rk_place){0},
                           "%s is missing; keep it beside retick, or run `make` again", expected);
}

bool rk_hash_engine(rk_script_build *build, uint64_t *hash) {
    const char *folder = rk_path_join(&build->arena, build->engine_folder, "retick");
    rk_strings headers = {0};
    rk_error err = {0};
    bool is_read =
        rk_hash_file(build, build->generator, hash, &err) && rk_list_files(&build->arena, folder, &headers, &err);
    for (size_t i = 0; is_read && i < headers.count; i++) {
        is_read = rk_hash_file(build, rk_path_join(&build->arena, folder, headers.items[i]), hash, &err);
    }
    rk_array_free(&headers);
    return is_read || rk_report_add(&build->report, &err);
}
