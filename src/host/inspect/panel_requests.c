// What a tool asks again and again, to keep its panels up to date.
#include "host/inspect/request.h"

#include "assets/manager.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "base/os/clock.h"
#include "ecs/world.h"
#include "host/codes.h"
#include "runtime/inquiry/walker.h"
#include "runtime/profiler.h"
#include "runtime/scene.h"
#include "runtime/timeline/inside.h"
#include "sim/codes.h"
#include "sim/field_path.h"
#include <math.h>
#include <retick/hierarchy.h>

enum { USUAL_OUTLINE = 1000, LONGEST_OUTLINE = 100000, MOST_SAMPLES = 4096, PLOTTING_NS = 30000000 };

static void outline_entity(const rk_world *world, rk_entity entity, rk_text *rows) {
    rk_parent parent = {0};
    rk_world_get(world, entity, RK_TYPE(rk_parent), &parent);
    const char *name = rk_world_name(world, entity);
    const bool has_parent = rk_world_is_alive(world, parent.entity);
    rk_text_printf(rows, "%s[%u,%d", rows->count > 0 ? "," : "", entity.index,
                   has_parent ? (int)parent.entity.index : -1);
    if (name != NULL) {
        rk_text_append(rows, ",");
        rk_text_append_json_string(rows, name);
    }
    rk_text_append(rows, "]");
}

static void answer_outline(rk_request *request) {
    const rk_world *world = request->game->frame.world;
    const rk_node count = rk_node_member(&request->root, "count");
    const rk_node unless = rk_node_member(&request->root, "unless");
    uint32_t room = USUAL_OUTLINE;
    const char *known = "";
    rk_node_read_count(&count, 0, LONGEST_OUTLINE, &room);
    rk_node_read_string(&unless, &known);
    rk_text rows = {0};
    for (rk_entity entity = rk_world_next(world, (rk_entity){0}); !rk_entity_is_none(entity) && room > 0;
         entity = rk_world_next(world, entity), room--) {
        outline_entity(world, entity, &rows);
    }
    rk_text version = {0};
    rk_text_printf(&version, "%016llx", (unsigned long long)rk_hash_name(rk_text_string(&rows)));
    rk_answer_text(request->answer, "version", version.items);
    rk_answer_number(request->answer, "total", rk_world_count(world));
    if (strcmp(known, version.items) != 0) {
        rk_text_printf(request->answer, ", \"outline\": [%s]", rk_text_string(&rows));
    }
    rk_array_free(&version);
    rk_array_free(&rows);
}

static void answer_values(rk_request *request) {
    rk_world *world = request->game->frame.world;
    const rk_node ids = rk_node_member(&request->root, "entities");
    if (ids.value != NULL && !json_is_array(ids.value)) {
        rk_node_refuse(&ids, "a list of ids");
        return;
    }
    const rk_catalog *catalog = rk_assets_catalog(request->game->assets);
    const char *separator = "";
    rk_text_append(request->answer, ", \"entities\": [");
    for (size_t i = 0; i < json_array_size(ids.value); i++) {
        const rk_node item = rk_node_item(&ids, i);
        uint32_t index = 0;
        const rk_entity entity = rk_node_read_count(&item, 0, RK_MAX_ENTITIES, &index)
                                     ? rk_store_entity_at(&world->state->store, index)
                                     : (rk_entity){0};
        if (!rk_entity_is_none(entity)) {
            rk_text_printf(request->answer, "%s{\"id\": %u, \"components\": ", separator, index);
            rk_values_dump(world, catalog, entity, request->answer);
            rk_text_append(request->answer, "}");
            separator = ", ";
        }
    }
    rk_text_append(request->answer, "], \"resources\": ");
    rk_values_dump(world, catalog, (rk_entity){0}, request->answer);
}

/// The path is looked up each time, as the entity may come and go.
static void sample(rk_world *world, const char *path, uint64_t position, rk_text *samples) {
    rk_field_ref field;
    rk_error unused;
    double number = 0;
    char text[RK_FLOAT_TEXT_SIZE] = "null";
    if (rk_field_find(world, path, &field, &unused) && rk_field_number(world->state, &field, &number) &&
        isfinite((float)number)) {
        rk_format_float((float)number, text);
    }
    rk_text_printf(samples, "%s[%llu,%s]", samples->count > 0 ? "," : "", (unsigned long long)position, text);
}

/// Samples one segment, for a short while.
static void sample_tape(rk_request *request, const char *path, uint64_t first, uint32_t every, rk_text *samples) {
    rk_timeline_catch_up(request->game);
    const rk_timeline line = rk_game_timeline(request->game);
    rk_walker walker = {request->game, request->game->timeline.tape};
    rk_tape_place place = {rk_tape_end(walker.tape).serial, rk_earlier(rk_later(first, line.first), line.end)};
    while (place.serial > walker.tape->first_serial &&
           rk_tape_segment(walker.tape, place.serial)->first > place.position) {
        place.serial--;
    }
    rk_error err;
    if (rk_request_check(request, rk_walker_go_to(&walker, place, &err), &err)) {
        const uint64_t deadline = rk_clock_ns() + PLOTTING_NS;
        const uint64_t end = rk_walker_segment(&walker)->end;
        sample(rk_walker_sim(&walker)->world, path, walker.at.position, samples);
        for (size_t count = 1; walker.at.position < end && count < MOST_SAMPLES; count++) {
            for (const uint64_t next = rk_earlier(walker.at.position + every, end); walker.at.position < next;) {
                rk_walker_step(&walker);
            }
            sample(rk_walker_sim(&walker)->world, path, walker.at.position, samples);
            if (rk_clock_ns() > deadline) {
                break;
            }
        }
    }
    rk_walker_free(&walker);
}

static bool check_plottable(const rk_request *request, const char *path) {
    rk_field_ref field;
    rk_error err;
    if (!rk_field_find(request->game->frame.world, path, &field, &err)) {
        return rk_request_check(request, err.code == RK_CODE_PATH_NO_ENTITY, &err);
    }
    return rk_field_is_number(&field) ||
           rk_report_error(request->report, RK_CODE_BAD_REQUEST, (rk_place){0},
                           "'%s' is not a number, a bool or an enum; name a field inside it", path);
}

static void answer_plot(rk_request *request) {
    const rk_node first_member = rk_node_member(&request->root, "first");
    const rk_node every_member = rk_node_member(&request->root, "every");
    const char *path = NULL;
    int64_t first = 0;
    uint32_t every = 1;
    rk_node_read_count(&every_member, 1, UINT32_MAX, &every);
    if (!rk_request_text(request, "path", &path) || !check_plottable(request, path)) {
        return;
    }
    rk_text samples = {0};
    if (first_member.value == NULL) {
        sample(request->game->frame.world, path, rk_game_timeline(request->game).position, &samples);
    } else if (rk_node_read_integer(&first_member, 0, INT64_MAX, &first)) {
        sample_tape(request, path, (uint64_t)first, every, &samples);
    }
    rk_text_printf(request->answer, ", \"samples\": [%s]", rk_text_string(&samples));
    rk_array_free(&samples);
}

static void answer_profile(rk_request *request) {
    const rk_node enabled = rk_node_member(&request->root, "enabled");
    bool is_enabled = true;
    if (enabled.value != NULL && !rk_node_read_bool(&enabled, &is_enabled)) {
        return;
    }
    rk_text *answer = request->answer;
    rk_profiler_set_enabled(request->game->profiler, is_enabled);
    rk_text_append(answer, ", \"profile\": ");
    rk_profiler_write(request->game->profiler, RK_PROFILE_JSON, answer);
    for (char *end = strchr(answer->items, '\n'); end != NULL; end = strchr(end, '\n')) {
        *end = ' ';
    }
}

const rk_request_kind rk_panel_requests[] = {
    {"outline", answer_outline, {"count", "unless"}},
    {"values", answer_values, {"entities"}},
    {"plot", answer_plot, {"path", "first", "every"}, .needs_offline = true},
    {"profile", answer_profile, {"enabled"}},
    {NULL},
};
