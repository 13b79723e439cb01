#!/usr/bin/env bash
# An export opens its window with the SDL that it carries, wherever the engine's own lies.
# Usage: xvfb-run export_in_a_window.sh RETICK
set -euo pipefail
retick=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p plain/assets
echo '{"start_scene": "main.scene"}' >plain/game.json
echo '{"entities": []}' >plain/assets/main.scene
"$retick" export plain -o out
mv out moved

LD_DEBUG=libs LD_DEBUG_OUTPUT=$work/loaded timeout 60 moved/plain --ticks 50 --renderer software --set log.level=info 2>&1 | tee log
grep -q 'drawing with the software renderer' log
grep -h 'calling init: .*/libSDL' loaded.* | tee used
grep -q '/moved/game-data/lib/libSDL' used
