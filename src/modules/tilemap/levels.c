#include "modules/tilemap/levels.h"

#include "base/text.h"
#include "modules/tilemap/codes.h"

size_t rk_map_level_count(const rk_map_model *file) {
    return 1 + file->other_levels.count;
}

const rk_map_model *rk_map_level(const rk_map_model *file, size_t index) {
    return index == 0 ? file : file->other_levels.items[index - 1];
}

const rk_map_model *rk_map_same_level(const rk_map_model *file, const rk_map_model *level) {
    for (size_t i = 0; i < file->other_levels.count && level->level_name != NULL; i++) {
        const rk_map_model *other = file->other_levels.items[i];
        if (strcmp(other->level_name, level->level_name) == 0 && strcmp(other->world_name, level->world_name) == 0) {
            return other;
        }
    }
    return file;
}

static bool is_in_world(const rk_map_model *level, const char *world, size_t length) {
    return strlen(level->world_name) == length && strncmp(level->world_name, world, length) == 0;
}

bool rk_map_choose_levels(const rk_map_model *file, const char *choice, rk_point origin, rk_placed_maps *chosen,
                          rk_report *report) {
    if (choice[0] == '\0') {
        rk_array_push(chosen, (rk_placed_map){file, origin});
        return true;
    }
    if (file->level_name == NULL) {
        return rk_report_error(report, RK_CODE_MAP_NO_LEVEL, (rk_place){file->place.file},
                               "a Tiled map has no level \"%s\"; leave the level empty", choice);
    }
    const char *slash = strchr(choice, '/');
    const char *name = slash != NULL ? slash + 1 : choice;
    const bool takes_all = strcmp(name, "*") == 0;
    const char *world = slash != NULL ? choice : file->world_name;
    const size_t world_length = slash != NULL ? (size_t)(slash - choice) : strlen(world);
    const size_t count_before = chosen->count;
    rk_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < rk_map_level_count(file); i++) {
        const rk_map_model *level = rk_map_level(file, i);
        if ((slash != NULL || takes_all) && !is_in_world(level, world, world_length)) {
            continue;
        }
        if (takes_all) {
            const rk_point at = {origin.x + level->world_position.x, origin.y + level->world_position.y};
            rk_array_push(chosen, (rk_placed_map){level, at});
        } else if (strcmp(level->level_name, name) == 0) {
            rk_array_push(chosen, (rk_placed_map){level, origin});
            return true;
        }
        rk_nearest_offer(&nearest, level->level_name);
    }
    return chosen->count > count_before ||
           rk_report_error(report, RK_CODE_MAP_NO_LEVEL, (rk_place){file->place.file},
                           "there is no level \"%s\"; name one that the project has, such as \"%s\"", choice,
                           nearest.best != NULL ? nearest.best : file->level_name);
}
