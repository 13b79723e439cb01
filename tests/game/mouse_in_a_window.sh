#!/usr/bin/env bash
# A script hears a real mouse. Usage: xvfb-run mouse_in_a_window.sh RETICK
set -euo pipefail
retick=$1
work=$(mktemp -d)
trap 'kill "${game:-}" 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
mkdir -p pointer/assets pointer/scripts
echo '{"start_scene": "main.scene"}' >pointer/game.json
echo '{"entities": []}' >pointer/assets/main.scene
cat >pointer/scripts/pointer.c <<'END'
#include <retick/retick.h>
#include <stdio.h>
static void on_move(void *user, const rk_mouse_moved *event, rk_delivery *delivery) {
    fprintf(stderr, "moved to %g %g by %g %g\n", event->position.x, event->position.y, event->delta.x, event->delta.y);
}
static void on_button(void *user, const rk_mouse_button_changed *event, rk_delivery *delivery) {
    if (event->is_down) {
        printf("button %d at %g %g\n", event->button, event->position.x, event->position.y);
    } else if (event->button == RK_MOUSE_FORWARD) {
        rk_game_quit(user, 0);
    }
}
static void on_scroll(void *user, const rk_mouse_scrolled *event, rk_delivery *delivery) {
    printf("scroll %d %d at %g\n", (int)event->notches.x, (int)event->notches.y, event->position.x);
}
RK_FRAME_SYSTEM(phase = game_start) void hear(const rk_frame *frame, rk_events *events) {
    RK_SUBSCRIBE(events, rk_mouse_moved, on_move);
    RK_SUBSCRIBE(events, rk_mouse_button_changed, on_button, .user = frame->game);
    RK_SUBSCRIBE(events, rk_mouse_scrolled, on_scroll);
}
END

await_log() {
    timeout 60 bash -c 'until grep -q "$0" log; do sleep 0.02; done' "$1" || { cat log && false; }
}

timeout 120 "$retick" run pointer --set log.level=debug --set window.width=320 --set window.height=200 >heard 2>log &
game=$!
await_log "the game thread has"
# The window may be made anew for the first picture, and SDL drops a click that comes just as it gets the focus.
sleep 0.5
window=$(timeout 60 xdotool search --sync --name '^pointer$' | head -n 1)
xdotool windowfocus --sync "$window" sleep 0.2 mousemove --window "$window" 30 40
await_log "moved to 30 40"
xdotool click 1 mousemove --window "$window" 300 35
await_log "moved to 300 35 by 270 -5"
xdotool click 3 click 2 click 4 click 5 click 6 click 7 click 8 click 9
wait "$game"

diff - heard <<'END'
button 0 at 30 40
button 1 at 300 35
button 2 at 300 35
scroll 0 -1 at 300
scroll 0 1 at 300
scroll -1 0 at 300
scroll 1 0 at 300
button 3 at 300 35
button 4 at 300 35
END
