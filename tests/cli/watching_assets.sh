#!/usr/bin/env bash
# Metas follow their files while `retick assets --watch` runs. Usage: watching_assets.sh RETICK
set -euo pipefail
retick=$1
work=$(mktemp -d)
trap 'kill "${watcher:-}" 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
"$retick" new game

await_log() {
    timeout 60 bash -c 'until grep -q "$0" log; do sleep 0.02; done' "$1" || { cat log && false; }
}

# Job control, since a shell's background jobs otherwise start out ignoring SIGINT.
set -m
"$retick" assets game --watch >log &
watcher=$!
await_log "Watching"
echo words >game/assets/notes.txt
await_log "notes.txt: wrote a meta"
guid=$(grep guid game/assets/notes.txt.meta)
mkdir game/assets/texts
mv game/assets/notes.txt game/assets/texts/
await_log "texts/notes.txt: moved its meta from notes.txt"
kill -INT "$watcher"
wait "$watcher"
grep -F "$guid" game/assets/texts/notes.txt.meta
