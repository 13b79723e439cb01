#!/usr/bin/env bash
# Reloads a game in a real window while a key is held, and restarts its scene. Usage: xvfb-run window.sh RETICK
source "$(dirname "$0")/editing.sh" "$1"

edit 's/mark %d;"/mark %d, jump %d;"/; s/(int)purse->mark/&, rk_button_held(tick, 0, ACTION_JUMP)/'
start run game
window=$(timeout 60 xdotool search --sync --name '^game$' | head -n 1)
xdotool windowfocus --sync "$window"
# A repeat would hide a key that the reload has let go.
xset r off 2>/dev/null || true
xdotool keydown space
await "jump 1;"
held_from=$seen
edit 's/ahead/Ahead/'
await "Ahead 0, mark 7, jump 1;"
await "Ahead 0, mark 7, jump 1;"
never "jump 0;" "$held_from"
xdotool keyup space
await "jump 0;"
[ "$(xdotool search --name '^game$')" = "$window" ]

edit 's/"mark": 7/"mark": 8/' game/assets/main.scene
await "reloaded in"
await "mark 7"
xdotool key F9
await "mark 8"
stop
