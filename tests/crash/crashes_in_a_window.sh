#!/usr/bin/env bash
# Crashes a game in a window in four ways, and mends it each time. Usage: xvfb-run crashes_in_a_window.sh RETICK
set -euo pipefail
retick=$1
work=$(mktemp -d)
trap 'kill -KILL "${game:-}" 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
mkdir -p frail/scripts frail/assets
echo '{"name": "frail", "start_scene": "main.scene", "actions": {"jump": {"type": "button", "keys": ["Space"]}}}' >frail/game.json
echo '{"format": 1, "entities": [{"name": "hero", "components": {"Hero": {}}}]}' >frail/assets/main.scene

# save VERSION TICK_CODE FRAME_CODE
save() {
    cat >script.c <<EOF
#include <retick/retick.h>
RK_COMPONENT(Hero) { uint32_t jumps, ticks, version; };
RK_SYSTEM() void act(Hero *hero, const rk_tick *tick) {
    hero->ticks++;
    hero->jumps += rk_button_pressed(tick, 0, ACTION_JUMP);
    if (hero->version != $1) rk_log(tick, "version $1 runs after %u jumps", hero->jumps);
    hero->version = $1;
    $2
}
RK_FRAME_SYSTEM() void look(const Hero *hero, const rk_frame *frame) {
    rk_game_set_paused(frame->game, false);
    $3
}
EOF
    mv script.c frail/scripts/game.c
}

# await WORDS [TIMES]
await() {
    for _ in $(seq 1200); do
        [ "$(grep -c -E "$1" log)" -lt "${2:-1}" ] || return 0
        kill -0 "$game" || break
        sleep 0.05
    done
    echo "the log should have had: $1"
    cat log
    exit 1
}

jump() {
    xdotool windowfocus --sync "$(timeout 60 xdotool search --sync --name '^frail$' | head -n 1)"
    xdotool keydown space sleep 0.1 keyup space sleep 0.1
}

crash='*(volatile int *)(uintptr_t)hero->version = 1;'
save 1 "if (hero->jumps == 2) $crash" ""
# Job control, since a shell's background jobs otherwise start out ignoring SIGINT.
set -m
touch log
"$retick" run frail --record all.replay --dump end.scene --hash --set crash.stuck_seconds=2 >log 2>&1 &
game=$!
await "version 1 runs"
jump
jump
await 'game.c:8: error RK2240: at tick [0-9]+, system act, entity 0 "hero"'
await "the game waits" 1

save 2 "for (volatile uint32_t i = hero->jumps; i == 2;) {}" ""
await "version 2 runs after 1 jumps"
jump
await 'game.c:8: error RK2243: at tick [0-9]+, system act, entity 0 "hero"'
await "the game waits" 2

save 3 "" "if (hero->jumps == 2) $crash"
await "version 3 runs after 1 jumps"
jump
await 'game.c:12: error RK2240: in the frame before tick [0-9]+, frame system look, entity 0'
await "the game waits" 3

# Only the ticks that are run again for the comparison meet this.
save 4 "for (volatile uint32_t i = hero->jumps; i == 1;) {}" ""
await 'game.c:8: error RK2243: trying the reloaded code'
await "the game waits" 4

save 5 "" ""
await "version 5 runs after 2 jumps"
kill -INT "$game"
wait "$game" || { cat log; exit 1; }

[ "$(grep -c "error RK" log)" = 4 ] || { cat log; exit 1; }
# No tick has been lost or run twice, and the recording has them all.
ticks=$(sed -n 's/^tick \([0-9]*\) hash.*/\1/p' log)
grep -E "\"ticks\": $ticks\b" end.scene
"$retick" replay all.replay --project frail --headless --ticks 1 --hash | grep "^tick 1 "
"$retick" replay all.replay --project frail --headless --hash | diff - <(grep "^tick [0-9]* hash" log)
