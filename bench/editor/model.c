// Actions as far as the document, the outline and the edit world.
#include "bench.h"

#include "editor/scenes/edits.h"

static void select_one(editor_bench *bench) {
    rk_select_entities(bench->scene, &bench->entity, 1);
}

static void edit(editor_bench *bench) {
    rk_property_set(bench->scene, &bench->entity, 1, "rk_transform.position.x", json_real(0.5), &bench->err);
}

static void undo(editor_bench *bench) {
    rk_editor_undo(bench->editor);
}

static void drag_many(editor_bench *bench) {
    rk_handle entities[100];
    rk_transform poses[RK_COUNT(entities)];
    for (size_t i = 0; i < RK_COUNT(entities); i++) {
        entities[i] = rk_outline_child_at(bench->scene, 0, 1 + bench->round + i);
        poses[i] = rk_outline_world_pose(rk_outline_find(bench->scene, entities[i]));
        poses[i].position.x += 1;
    }
    rk_outline_set_world_poses(bench->scene, entities, poses, RK_COUNT(entities), &bench->err);
}

static void create(editor_bench *bench) {
    rk_outline_create(bench->scene, "new", 0, &bench->err);
}

static void rename_one(editor_bench *bench) {
    rk_outline_rename(bench->scene, bench->entity, "other", &bench->err);
}

static void reparent(editor_bench *bench) {
    rk_outline_move(bench->scene, &bench->entity, 1, rk_outline_child_at(bench->scene, 0, 1), 0, &bench->err);
}

void bench_model(editor_bench *bench) {
    bench_measure(bench, "select", NULL, select_one);
    bench_measure(bench, "edit a property", NULL, edit);
    bench_measure(bench, "undo that", edit, undo);
    bench_measure(bench, "drag 100 entities", NULL, drag_many);
    bench_measure(bench, "create", NULL, create);
    bench_measure(bench, "undo that", create, undo);
    bench_measure(bench, "reparent", NULL, reparent);
    bench_measure(bench, "rename what is referred to", NULL, rename_one);
}
