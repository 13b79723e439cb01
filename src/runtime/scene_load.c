#include "runtime/scene_plan.h"

#include "base/json_stream.h"
#include "ecs/world.h"

/// Returns false if it had to stop before the last.
static bool read_entities(rk_scene_plan *plan, rk_json_stream *stream) {
    const rk_node_reader reader = {&stream->item, plan->report, &rk_scene_codes, "an entity"};
    rk_error err;
    while (rk_json_stream_next(stream, &err)) {
        const rk_node node = rk_node_root(&reader);
        rk_scene_read_entity(plan, &node);
        if (plan->is_too_large) {
            return false;
        }
    }
    return !stream->failed || rk_report_add(plan->report, &err);
}

static void read_scene(rk_scene_plan *plan, rk_json_stream *stream) {
    const rk_node_reader reader = {&stream->outline, plan->report, &rk_scene_codes, "a scene"};
    const rk_node root = rk_node_root(&reader);
    if (!rk_node_check_format(&root, RK_SCENE_FORMAT)) {
        return;
    }
    rk_node_check_keys(&root, (const char *const[]){"format", "keep_ids", "resources", "entities", NULL});
    const rk_node keep_ids = rk_node_member(&root, "keep_ids");
    const rk_node resources = rk_node_member(&root, "resources");
    const rk_node entities = rk_node_member(&root, "entities");
    rk_node_read_bool(&keep_ids, &plan->keeps_ids);
    if (rk_node_is_object(&resources)) {
        rk_scene_read_resources(plan, &resources);
    }
    if (!rk_node_is_list(&entities) || read_entities(plan, stream)) {
        rk_scene_resolve_references(plan, stream->outline.path);
    }
}

bool rk_scene_load(rk_world *world, const char *path, const rk_catalog *catalog, rk_report *report) {
    return rk_scene_load_text(world, path, NULL, catalog, report);
}

bool rk_scene_load_text(rk_world *world, const char *path, const char *text, const rk_catalog *catalog,
                        rk_report *report) {
    rk_json_stream stream;
    rk_error err;
    if (!rk_json_stream_open(&stream, path, text, "entities", &err)) {
        return rk_report_add(report, &err);
    }
    const uint32_t errors_before = report->error_count;
    rk_scene_plan plan = {.world = world, .registry = &world->registry, .catalog = catalog, .report = report};
    read_scene(&plan, &stream);
    rk_json_stream_close(&stream);
    const bool loaded = report->error_count == errors_before && rk_plan_carry_out(&plan, path);
    rk_scene_plan_free(&plan);
    return loaded;
}
