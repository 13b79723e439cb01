#include "prefab/project.h"

#include "base/hash.h"
#include "runtime/game.h"
#include "runtime/scene.h"
#include <retick/host.h>

int project_create(void **state) {
    project *self = RK_NEW(project, 1);
    void *space = NULL;
    const int status = test_space_create(&space);
    self->space = space;
    test_report_start(&self->problems);
    test_write(self->space, "game.json",
               "{\"format\": 1, \"start_scene\": \"main.scene\","
               " \"actions\": {\"fire\": {\"type\": \"button\", \"keys\": [\"Space\"]}}}");
    *state = self;
    return status;
}

int project_destroy(void **state) {
    project *self = *state;
    rk_game_destroy(self->game);
    rk_array_free(&self->problems.lines);
    void *space = self->space;
    free(self);
    return test_space_destroy(&space);
}

void project_write(project *self, const char *path, const char *text) {
    char *copy = rk_arena_string(&self->space->arena, text);
    for (char *quote = strchr(copy, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    test_write(self->space, rk_arena_format(&self->space->arena, "assets/%s", path), copy);
}

void project_write_prefab(project *self, const char *path, const char *root) {
    project_write(self, path, rk_arena_format(&self->space->arena, "{'format': 1,\n'root': %s}", root));
}

static bool start(project *self) {
    rk_game_destroy(self->game);
    rk_array_free(&self->problems.lines);
    test_report_start(&self->problems);
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){self->space->folder, &self->problems.report});
    assert_non_null(builder);
    rk_builder_add_standard(builder);
    assert_true(rk_builder_add_module(builder, &roost_module));
    assert_true(self->more_scripts == NULL || rk_builder_add_module(builder, self->more_scripts));
    self->game = rk_builder_build(builder, &(rk_game_desc){.ignores_user = true});
    self->sim = self->game != NULL ? rk_game_sim(self->game) : NULL;
    self->world = self->game != NULL ? rk_sim_world(self->sim) : NULL;
    return self->game != NULL;
}

bool project_try(project *self, const char *entities) {
    project_write(self, "main.scene", rk_arena_format(&self->space->arena, "{'entities': [\n%s]}", entities));
    return start(self);
}

void project_open(project *self, const char *entities) {
    const bool is_open = project_try(self, entities);
    assert_string_equal(project_problems(self), "");
    assert_true(is_open);
}

static const char *dump(project *self) {
    const char *path = test_path(self->space, "assets/main.scene");
    assert_true(rk_scene_save(self->world, &self->game->parts->project.catalog, path, NULL));
    return test_read(self->space, path);
}

void project_reopen_dump(project *self) {
    const char *first = dump(self);
    assert_true(start(self));
    assert_string_equal(dump(self), first);
}

const char *project_problems(const project *self) {
    return rk_text_string(&self->problems.lines);
}

void project_tick(project *self, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        rk_sim_tick(self->sim);
    }
}

rk_entity project_find(project *self, const char *path) {
    const rk_entity entity = rk_world_find(self->world, path);
    if (rk_entity_is_none(entity)) {
        fail_msg("there is no entity '%s'", path);
    }
    return entity;
}

void *project_get(project *self, rk_entity entity, const rk_type *type, void *out) {
    assert_true(rk_world_get(self->world, entity, type, out));
    return out;
}

rk_prefab_ref prefab_at(const char *path) {
    return (rk_prefab_ref){rk_hash_name(path)};
}

void assert_placed(project *self, const char *path, float x, float y) {
    const rk_vec2 position = AT(self, path, rk_transform).position;
    assert_float_equal(position.x, x, 1e-4);
    assert_float_equal(position.y, y, 1e-4);
}
