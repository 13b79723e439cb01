#!/usr/bin/env bash
# Changes scene with a real key, and resizes the window during the fade. Usage: xvfb-run scenes_in_a_window.sh RETICK
set -euo pipefail
retick=$1
work=$(mktemp -d)
trap 'kill "${game:-}" 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
mkdir -p doors/assets doors/scripts
echo '{"start_scene": "hall.scene", "actions": {"go": {"type": "button", "keys": ["Space"]}}}' >doors/game.json
for room in hall cellar; do
    echo "{\"entities\": [{\"name\": \"$room\", \"components\": {\"rk_transform\": {}, \"rk_sprite\": {}}}]}" \
        >doors/assets/$room.scene
done
cat >doors/scripts/doors.c <<'END'
#include <retick/retick.h>
RK_SYSTEM(with = rk_transform) void enter(const rk_tick *tick, rk_commands *commands) {
    if (rk_button_pressed(tick, 0, ACTION_GO)) {
        rk_request_scene(commands, ASSET_CELLAR_SCENE);
    }
}
END

await_log() {
    timeout 60 bash -c 'until grep -q "$0" log; do sleep 0.02; done' "$1" || { cat log && false; }
}

# Job control, since a shell's background jobs otherwise start out ignoring SIGINT.
set -m
"$retick" run doors --record a.replay --hash --dump end.scene --screenshot end.png --set log.level=debug \
    --set window.width=320 --set window.height=200 >played.hash 2>log &
game=$!
await_log "the game thread has"
window=$(timeout 60 xdotool search --sync --name '^doors$' | head -n 1)
xdotool windowfocus --sync "$window" key space
await_log "loading scene"
for width in 500 100 700 250; do
    xdotool windowsize --sync "$window" $width 150
done
await_log "started scene at tick [1-9]"
sleep 0.3
kill -INT "$game"
wait "$game"

grep cellar end.scene
# The width and the height in the picture's header.
echo " 00 00 00 fa 00 00 00 96" | diff - <(od -An -tx1 -j16 -N8 end.png)
"$retick" replay a.replay --project doors --verify --hash | diff played.hash -
