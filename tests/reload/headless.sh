#!/usr/bin/env bash
# Plants edits in a game that `retick run --headless --watch` is playing. Usage: headless.sh RETICK CASE
art=$(realpath "$(dirname "$0")/../../examples/arena/assets")
source "$(dirname "$0")/editing.sh" "$1"

watch() {
    start run game --headless --watch "$@"
}

scripts() {
    watch --record played.replay --hash --set reload.compare_seconds=3000
    edit 's/ahead/Ahead/'
    await "reloaded in"
    await "ticks 0 to [0-9]+ turn out as they did$"
    await "Ahead 0, mark 7;"

    # Fields are added, reordered and retyped.
    edit 's/{ int32_t coins; int32_t mark; }/{ RK_FIELD(default = 3) int32_t gems; float mark; int64_t coins; }/
          s/mark %d;"/mark %d, gems %d;"/; s/(int)purse->mark/&, purse->gems/'
    await "Ahead 0, mark 7, gems 3;"

    cat >game/scripts/more.c <<'END'
#include <retick/retick.h>
RK_RESOURCE(Sky) { int32_t age; };
RK_SYSTEM(with = rk_transform) void grow(Sky *sky, const rk_tick *tick) {
    if (++sky->age == 5) { rk_log(tick, "the sky is new"); }
}
END
    await "the sky is new"
    rm game/scripts/more.c
    await "no longer hold all of the stored Sky"

    edit 's/coins += 1;/coins += 1 + (tick->number >= 20);/; s/earn(Purse \*purse/&, const rk_tick *tick/'
    await "first changes at tick"
    await "Ahead [1-9][0-9]*, mark 7, gems 3;"
    # The earlier libraries have been closed.
    [ "$(grep -o '/scripts/.*\.so' "/proc/$game/maps" | sort -u | wc -l)" = 1 ]
    stop

    "$retick" replay played.replay --project game --headless --hash 2>log.replay | diff out -
}

comparing() {
    watch --set reload.compare_seconds=3000
    await "tick [0-9]{3}"
    edit 's/coins += 1;/coins += 1 + (tick->number == 40);/; s/earn(Purse \*purse/&, const rk_tick *tick/'
    await 'from tick 0, the game first changes at tick 40, in system earn: entity 0 "purse": Purse.coins was 41 before and 42 now'
    # The present is as it was.
    await "ahead 0, mark 7;"

    # It is the last two versions that are compared, across the reload.
    edit 's/== 40/== 40 || tick->number == 60/'
    await "first changes at tick 60, in system earn: .* was 62 before and 63 now"
    await "ahead 0, mark 7;"
    stop
}

mistakes() {
    watch
    edit 's/coins += 1/coins += one/'
    await "game/scripts/game.c:4:[0-9]+: error RK0[0-9]+: .*one"
    await "not reloaded"
    await "ahead 0, mark 7;"
    edit 's/+= one/+= 1/; s/ahead/Ahead/'
    await "Ahead 0, mark 7;"

    edit 's/"mark": 7/"mark": "seven"/' game/assets/main.scene
    await "main.scene:2:[0-9]+: error"
    await "Ahead 0, mark 7;"
    edit 's/"seven"/8/' game/assets/main.scene
    await "reloaded in"
    await "Ahead 0, mark 7;"

    edit 's/"format"/format/' game/game.json
    await "game.json:1:[0-9]+: error"
    edit 's/format/"format"/' game/game.json
    await "reloaded in"

    # A system that was switched off for failing gets another try.
    edit 's/purse->coins += 1;/rk_system_fail(tick, "no luck");/; s/earn(Purse \*purse/&, const rk_tick *tick/'
    await "Ahead -[0-9]{2}"
    edit 's/rk_system_fail(tick, "no luck");/purse->coins = 1 + (int)tick->number;/'
    await "Ahead 0, mark 7;"
    stop 0

    watch
    edit 's/coins =/coins = =/'
    await "not reloaded"
    stop 1
    grep -q RK2221 log
}

watching() {
    watch --until 'purse.Purse.mark > 7'
    edit 's/mark/brand/g'
    edit 's/mark/brand/' game/assets/main.scene
    await "warning .*the watch is dropped.*mark"
    await "ahead 0, brand"
    stop 0
}

write_map() {
    cat >game/assets/land.tmx <<END
<map version="1.10" orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="0"><tile id="0"/></tileset>
 <layer id="1" name="walls" width="3" height="1">
  <properties><property name="solid" type="bool" value="true"/></properties>
  <data encoding="csv">$1</data>
 </layer>
</map>
END
}

assets() {
    write_map 1,0,0
    echo '{"format": 1, "type": "Prices", "fields": {"tea": 4}}' >game/assets/shop.data
    echo '{"format": 1, "root": {"components": {"Seed": {"size": 1}}}}' >game/assets/seed.prefab
    edit 's/}}}$/&, {"components": {"rk_tilemap": {"map": "land.tmx"}}}/' game/assets/main.scene
    edit 's/"tick_rate"/"resources": {"Rules": {"tax": 1, "age": 0}}, &/' game/game.json
    cat >game/scripts/land.c <<'END'
#include <retick/retick.h>
RK_DATA(Prices) { int32_t tea; };
RK_COMPONENT(Seed) { int32_t size; };
RK_RESOURCE(Rules) { int32_t tax, age; };
RK_SYSTEM(every = 8, with = rk_tilemap) void look(Rules *rules, const rk_tiles *tiles, const rk_tick *tick, rk_commands *commands) {
    if (rules->age++ == 0) {
        rk_log(tick, "digging");
        rk_set_tile(commands, rk_tiles_cell(tiles, "walls", 0, 0), RK_NO_TILE);
    }
    rk_instantiate(commands, ASSET_SEED_PREFAB, (rk_vec2){0});
    rk_log(tick, "solid %d%d%d, tea %d, tax %d;", rk_tiles_solid_at(tiles, (rk_vec2){8, 8}),
           rk_tiles_solid_at(tiles, (rk_vec2){24, 8}), rk_tiles_solid_at(tiles, (rk_vec2){40, 8}),
           RK_READ(tick, Prices, ASSET_SHOP_DATA)->tea, rules->tax);
}
RK_SYSTEM() void wilt(const Seed *seed, rk_entity entity, const rk_tick *tick, rk_commands *commands) {
    rk_log(tick, "seed %d;", seed->size);
    rk_despawn(commands, entity);
}
END
    watch
    await "solid 000, tea 4, tax 1;"
    write_map 1,0,1
    await "solid 001, tea 4"
    write_map 1,0
    await "land.tmx.* error"
    await "not reloaded"
    await "solid 001"
    write_map 1,1,0
    await "solid 010"
    edit s/4/5/ game/assets/shop.data
    await "tea 5"
    edit 's/"size": 1/"size": 2/' game/assets/seed.prefab
    await "seed 2;"
    edit 's/"tax": 1/"tax": 9/' game/game.json
    await "tax 9;"

    edit s/ASSET_SHOP_DATA/ASSET_FAIR_DATA/ game/scripts/land.c
    await "not reloaded"
    sed s/5/6/ game/assets/shop.data >game/assets/fair.data
    await "tea 6"

    edit 's/"mark": 7/"mark": 8/' game/assets/main.scene
    await "what the scene starts with changes when it is next loaded"
    await "mark 7;"
    stop
    [ "$(grep -c digging log)" = 1 ]
}

sleepers() {
    write_map 1,1,1
    edit 's/}}}$/&, {"components": {"rk_tilemap": {"map": "land.tmx"}}}, {"components": {"rk_body": {},\
          "rk_collider": {"box": [8, 8]}, "rk_transform": {"position": [24, -4]}}}/' game/assets/main.scene
    cat >game/scripts/crate.c <<'END'
#include <retick/retick.h>
RK_SYSTEM(every = 8, with = rk_body) void sound_out(const rk_transform *at, const rk_tick *tick) {
    rk_log(tick, "fallen %d;", at->position.y > 20);
}
END
    watch
    # It is asleep by then.
    await "tick 192.*fallen 0;"
    write_map 1,0,1
    await "fallen 1;"
    stop
}

plugins() {
    mkdir -p outside game/plugins/mint/src
    echo '{"format": 1, "id": "mint", "version": "1.0.0", "engine": "0.1"}' >game/plugins/mint/plugin.json
    cat >game/plugins/mint/src/mint.c <<'END'
#include <retick/retick.h>
RK_RESOURCE(Mint) { int32_t age; };
RK_SYSTEM(every = 8, with = rk_transform) void strike(Mint *mint, const rk_tick *tick) {
    rk_log(tick, "copper %d;", (int)(tick->number / 8) - mint->age++);
}
END
    echo 'int bonus(void) { return 10; }' >outside/bonus.c
    edit 's|"tick_rate"|"sources": ["../outside/bonus.c"], &|' game/game.json
    edit 's/(int)purse->mark/& + bonus()/; 1a int bonus(void);'
    watch
    await "mark 17;"
    edit s/10/20/ outside/bonus.c
    await "mark 27;"
    edit 's/age++/ge++/' game/plugins/mint/src/mint.c
    await "not reloaded"
    edit 's/>ge++/>age++/; s/copper/silver/' game/plugins/mint/src/mint.c
    await "silver 0;"
    stop
}

# A file with a word in it stands for the maker's key.
add_time_keys() {
    cat >game/scripts/keys.c <<'END'
#include <retick/retick.h>
#include <stdio.h>
RK_FRAME_SYSTEM() void obey(const rk_frame *frame) {
    if (remove("loop") == 0) { rk_game_loop(frame->game, 16, 64); }
    if (remove("rerun") == 0) { rk_game_rerun(frame->game, 0); }
    if (remove("play") == 0) { rk_game_take_control(frame->game); }
}
END
}

looping() {
    add_time_keys
    watch --record played.replay --hash
    await "tick 72"
    touch loop
    await "tick 16.*ahead 0,"
    edit 's/coins += 1/coins += 2/'
    await "first changes at tick 16, in system earn"
    for _ in 1 2; do
        await "tick 16.*ahead 1,"
        await "tick 56.*ahead 41,"
    done
    edit 's/coins += 2/coins += 3/'
    await "tick 16.*ahead 2,"
    await "tick 56.*ahead 82,"
    touch play
    await "tick 80.*ahead 130,"
    stop
    "$retick" replay played.replay --project game --headless --hash 2>log.replay | diff out -
}

rerunning() {
    add_time_keys
    watch --record played.replay --hash --dump end.scene
    await "tick 48"
    edit 's/coins += 1;/coins += 1 + 100 * (tick->number == 10);/; s/earn(Purse \*purse/&, const rk_tick *tick/'
    await "reloaded in"
    await "ahead 0,"
    touch rerun
    await "tick 16.*ahead 100,"
    # Past the end of the tape, wherever that is by now.
    last=$(grep -o -E "tick [0-9]+" log | cut -c 6- | sort -n | tail -n 1)
    await "tick $((last + 32)).*ahead 100,"
    stop
    "$retick" replay played.replay --project game --headless --hash 2>log.replay | diff out -
}

replaying() {
    "$retick" run game --headless --bots 1 --ticks 50000 --record long.replay 2>/dev/null
    start replay long.replay --project game --headless --watch
    edit 's/ahead/Ahead/'
    await "Ahead 0, mark 7;"
    await "Ahead 0, mark 7;"
    stop
}

frames() {
    cat >game/scripts/frames.c <<'END'
#include <retick/retick.h>
#include <stdio.h>
RK_PROFILE(Progress) { int32_t starts; };
RK_JOIN_DATA(Loadout) { int32_t hat; };
RK_SYSTEM(every = 8) void dress(const Loadout *loadout, const rk_tick *tick) {
    rk_log(tick, "hat %d;", (int)loadout->hat);
}
RK_FRAME_SYSTEM(phase = game_start) void begin(Progress *progress, const rk_frame *frame) {
    fprintf(stderr, "start %d, paused %d, scale %d;\n", ++progress->starts, rk_game_is_paused(frame->game),
            (int)rk_game_time_scale(frame->game));
}
RK_FRAME_SYSTEM(phase = game_stop) void end(Progress *progress) {
    progress->starts += 10;
}
RK_FRAME_SYSTEM() void obey(const rk_frame *frame) {
    if (remove("pause") == 0) {
        rk_game_leave(frame->game, 0);
        rk_game_set_join_data(frame->game, 0, RK_VALUE(Loadout, .hat = 6));
        rk_game_join(frame->game, 0);
        rk_game_set_time_scale(frame->game, 2);
        rk_game_set_paused(frame->game, true);
        fprintf(stderr, "has paused\n");
    }
    if (remove("resume") == 0) { rk_game_set_paused(frame->game, false); }
}
END
    watch
    touch pause
    await "has paused"
    edit 's/{ int32_t hat; }/{ bool shoes; float hat; }/' game/scripts/frames.c
    await "start 12, paused 1, scale 2;"
    touch resume
    await "hat 6;"
    stop
}

online() {
    echo '{"format": 1, "root": {"components": {}}}' >game/assets/seed.prefab
    cp "$art/wave.png" game/assets/look.png
    edit 's/"rk_transform": {}/&, "rk_sprite": {"image": "look.png"}/' game/assets/main.scene
    watch --host 127.0.0.1:0 --players 1 --set net.lan= --screenshot end.png --set log.level=info,assets=debug
    await "ahead 0"
    edit 's/ahead/Ahead/'
    await "game/scripts/game.c: warning RK2220"
    touch game/assets/seed.prefab
    await "game/assets/seed.prefab: warning RK2220"
    cp "$art/sea.png" game/assets/look.png
    await "look.png is reloaded"
    await "ahead 0"
    stop
    never "Ahead|reloaded in|look.png: warning"
}

"$2"
