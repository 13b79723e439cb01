#!/usr/bin/env bash
# Steers and rewinds a new project with real key presses. Usage: xvfb-run keys_in_a_window.sh RETICK
set -euo pipefail
retick=$1
work=$(mktemp -d)
trap 'kill "${game:-}" 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
"$retick" new steered

await_title() {
    timeout 60 xdotool search --sync --name "$1" | head -n 1
}

# Job control, since a shell's background jobs otherwise start out ignoring SIGINT.
set -m
"$retick" run steered --record played.replay --hash --dump end.scene >played.hash &
game=$!
xdotool windowfocus --sync "$(await_title '^steered$')"

# Downwards, and then back through all of it. There is no telling from here how far a rewind has got, but it goes
# twice as fast as play.
started=$SECONDS
xdotool keydown Down sleep 0.3 keyup Down keydown r
await_title rewinding >/dev/null
sleep $((1 + SECONDS - started))
xdotool keyup r
await_title '^steered$' >/dev/null
xdotool keydown Right sleep 1 keyup Right sleep 0.2
kill -INT "$game"
wait "$game"

grep -E '"position": \[[1-9][0-9.]*, 0\]' end.scene || {
    echo "the player should have gone right, and the way down should have been rewound:"
    cat end.scene
    exit 1
}
"$retick" replay played.replay --project steered --verify --hash | diff played.hash -
