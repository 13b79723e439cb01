#!/usr/bin/env bash
# A game goes fullscreen and back, then shows an image that Vulkan cannot take, and hears of the fallback.
# Usage: xvfb-run renderers_in_a_window.sh RETICK, on a screen of 900x600.
set -euo pipefail
retick=$1
work=$(mktemp -d)
trap 'kill "${game:-}" "${manager:-}" 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
mkdir -p stretch/assets stretch/scripts
echo '{"start_scene": "main.scene"}' >stretch/game.json
echo '{"entities": [{"components": {"rk_post_process": {"shader": "all.frag"}}}]}' >stretch/assets/main.scene
echo 'vec4 shade(vec4 color) { return color; }' >stretch/assets/all.frag
echo '{"entities": [{"components": {"rk_transform": {}, "rk_sprite": {"image": "long.png"}}}]}' >stretch/assets/long.scene
echo '<map width="32768" height="1" tilewidth="1" tileheight="1"/>' >long.tmx
"$retick" render long.tmx -o stretch/assets/long.png
cat >stretch/scripts/stretch.c <<'END'
#include <retick/retick.h>
#include <stdio.h>
static void on_key(void *game, const rk_key_changed *event, rk_delivery *delivery) {
    if (event->is_down && event->key == RK_KEY_F) {
        rk_game_set_fullscreen(game, !rk_game_is_fullscreen(game));
    } else if (event->is_down && event->key == RK_KEY_L) {
        fprintf(stderr, "renderer %d at scale %g\n", rk_game_renderer(game), rk_game_display_scale(game));
        rk_game_load_scene(game, &(rk_scene_request){.name = "scene", .parameters = (const char *[]){"path=long.scene", NULL}});
    } else if (event->is_down && event->key == RK_KEY_Q) {
        rk_game_quit(game, 0);
    }
}
static void on_change(void *game, const rk_renderer_changed *event, rk_delivery *delivery) {
    fprintf(stderr, "changed to %d and %d: %s\n", event->renderer, rk_game_renderer(game), event->reason);
}
RK_FRAME_SYSTEM(phase = game_start) void hear(const rk_frame *frame, rk_events *events) {
    RK_SUBSCRIBE(events, rk_key_changed, on_key, .user = frame->game);
    RK_SUBSCRIBE(events, rk_renderer_changed, on_change, .user = frame->game);
}
END

await() {
    timeout 60 bash -c "until $1; do sleep 0.02; done" || { echo "never: $1" && cat log && false; }
}

await_size() {
    await "xdotool getwindowgeometry $window | grep -q 'Geometry: $1'"
}

start() {
    timeout 150 "$retick" run stretch --set log.level=debug --set window.width=320 --set window.height=200 "$@" 2>log &
    game=$!
    await "grep -q 'the game thread has' log"
    window=$(timeout 60 xdotool search --sync --onlyvisible --name '^stretch$' | head -n 1)
    xdotool windowfocus --sync "$window" sleep 0.2
}

# Fullscreen is the window manager's doing.
HOME=$work openbox --sm-disable --startup "touch $work/managed" >/dev/null 2>&1 &
manager=$!
await "test -f managed"

xprop -root -format RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: 192'
start --renderer vulkan --set render.validate=true
await "grep -q 'drawing with Vulkan on .*, as that was asked for' log"
xdotool key f
await_size 900x600
xdotool key f
await_size 640x400
xdotool sleep 0.2 key l
await "grep -q 'renderer 1 at scale 2$' log"
await "grep -q 'changed to 0 and 0: an image is 32768 by 1 pixels' log"
await_size 640x400
xdotool key q
wait "$game"
if grep render.validation log; then
    exit 1
fi

# One that starts in fullscreen has the scale too.
start --set window.fullscreen=true
await_size 900x600
xdotool key f
await_size 640x400
xdotool sleep 0.2 key q
wait "$game"
xprop -root -remove RESOURCE_MANAGER

# A shader is reloaded, and a mistake on the way does not end the game.
start --renderer vulkan --set render.validate=true --screenshot reloaded.png
echo 'vec4 shade(vec4 color) { return colour; }' >stretch/assets/all.frag
await "grep -q 'all.frag:1: error RK1610' log"
echo 'vec4 shade(vec4 color) { return vec4(1, 0, 1, 1); }' >stretch/assets/all.frag
await "grep -q 'all.frag .*reloaded' log"
xdotool sleep 0.1 key q
wait "$game"
"$retick" run stretch --headless --ticks 0 --renderer vulkan --screenshot fresh.png \
    --set window.width=320 --set window.height=200
cmp reloaded.png fresh.png

# With no driver at all, the game still runs.
VK_DRIVER_FILES=$work/none.json start --renderer vulkan --set window.fullscreen=true
await "grep -q 'warning.*drawing with the software renderer, as there is no Vulkan driver' log"
await_size 900x600
xdotool key q
wait "$game"
