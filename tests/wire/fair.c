#include "fair.h"

RK_ON(tick)
static void perform(Showman *self, rk_entity entity, const rk_tiles *tiles, rk_commands *commands) {
    RK_STATES(&self->mood) {
        RK_DURING(MOOD_CALM) {
            RK_SEQUENCE(&self->act) {
                RK_TWEEN(commands, entity, Showman, glow, 1, .seconds = 0.05f, .loops = 9, .ping_pong = true);
                RK_TWEEN(commands, entity, rk_transform, position.x, 50, .seconds = 1);
                rk_slow_group(commands, RK_TYPE(Visitor), 0.5f, 1);
                rk_slow(commands, entity, 2, 1);
                rk_own(commands, entity,
                       rk_spawn(commands, RK_VALUE(rk_transform), RK_VALUE(rk_parent, .entity = entity)));
                rk_set_tile(commands, (rk_map_cell){rk_tiles_grid(tiles, "ground").layer, 1, 1}, rk_tile_of("land", 1));
                rk_send_after(commands, 0.09f, entity, RK_VALUE(Chime, .strokes = 1));
                rk_broadcast_after(commands, 0.085f, RK_VALUE(Chime, .strokes = 2));
                RK_WAIT(0.17f);
                RK_GO(&self->mood, MOOD_ROUSED);
            }
        }
        RK_ENTER(MOOD_ROUSED) {
            rk_despawn(commands, entity);
        }
    }
}

RK_ON(event)
static void listen(Showman *self, const Chime *chime) {
    self->chimes += chime->strokes;
}

RK_ON(spawn)
static void embody(rk_player player, rk_commands *commands) {
    rk_possess(commands, player.index, rk_spawn(commands, RK_VALUE(rk_transform), RK_VALUE(Visitor)));
    rk_respawn(commands, player.index, 0.085f);
}

RK_SYSTEM()
void visit(rk_transform *transform, Visitor *visitor, const rk_tiles *tiles, const rk_flow_fields *fields,
           const rk_neighbours *neighbours) {
    const rk_ground ground = {rk_tiles_grid(tiles, "ground"), .tiles = tiles};
    if (visitor->path.passed == visitor->path.cells.count) {
        visitor->path = rk_find_path(&ground, rk_grid_cell_at(&ground.grid, transform->position),
                                     (rk_map_cell){ground.grid.layer, 5, 3});
    }
    const rk_vec2 ahead = rk_path_follow(&visitor->path, &ground.grid, transform->position, 1);
    transform->position = rk_vec2_add(ahead, rk_flow_field_at(fields, visitor->field, ahead).direction);
    RK_EACH_NEAR(neighbours, other, transform->position, 30) {
        visitor->met++;
    }
}
