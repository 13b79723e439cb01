#!/usr/bin/env bash
# The size of an exported template and its time to a first frame, and what a match of the arena costs its exported server.
# docs/performance.md gives the method. Usage: export.sh RETICK
set -euo pipefail
export LC_ALL=C
retick=$(realpath "$1")
checkout=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache
seconds=10

mib() {
    du -sb "$1" | awk '{ printf "%.1f", $1 / 1048576 }'
}

median_ms() {
    local start
    for _ in 1 2 3 4 5 6 7 8 9; do
        start=${EPOCHREALTIME/./}
        "$@" >/dev/null 2>&1
        echo $(((${EPOCHREALTIME/./} - start) / 1000))
    done | sort -n | sed -n 5p
}

first_frames() {
    local bare game
    bare=$(median_ms ./bare_window)
    game=$(median_ms out/game --ticks 1 --renderer software)
    awk -v bare="$bare" -v game="$game" 'BEGIN {
        printf "start, first frame and exit: %d ms; a bare SDL window %d ms; ratio %.2f\n", game, bare, game / bare }'
}

# The processor time of all of a process's threads.
cpu_ns() {
    cat "/proc/$1"/task/*/schedstat | awk '{ sum += $1 } END { printf "%.0f", sum }'
}

measure_template() {
    "$retick" new game --template platformer 2>/dev/null
    "$retick" export game -o out >/dev/null
    "$retick" export game -o served --server >/dev/null
    tar -czf out.tar.gz out
    echo "the platformer template: $(mib out) MiB, $(mib out.tar.gz) as a .tar.gz; its server $(mib served) MiB"
    ln -s "$retick-bench-bare-window" bare_window
    xvfb-run -a -s "-screen 0 1400x900x24 -noreset" bash -c "$(declare -f median_ms first_frames); first_frames"
}

measure_server() {
    local line server before after own_kib shared_kib alone_ms idle_ms
    mkdir arena
    cp -r "$checkout"/examples/arena/{game.json,assets,scripts} arena
    "$retick" export arena -o server --server >/dev/null
    exec 3< <(exec server/arena --listen 127.0.0.1:0 --players 8 --threads 1 --set net.lan= 2>&1)
    server=$!
    until [[ ${line:-} == *"listening on"* ]]; do
        read -r -t 60 line <&3
    done
    line=${line#*listening on }
    for _ in 1 2 3 4 5 6 7 8; do
        nice "$retick" run arena --headless --bots 1 --threads 1 --join "${line%% *}" >/dev/null 2>&1 &
    done
    for _ in 1 2 3 4 5 6 7 8; do
        read -r -t 120 line <&3
    done
    # Past the countdown of the first round.
    sleep 5
    before=$(cpu_ns "$server")
    sleep $seconds
    after=$(cpu_ns "$server")
    read -r own_kib shared_kib < <(awk '/^RssAnon|^RssShmem/ { own += $2 } /^RssFile/ { file = $2 } END { print own, file }' "/proc/$server/status")
    kill "$server"
    wait

    idle_ms=$(median_ms "$retick" run arena --headless --bots 8 --threads 1 --ticks $((5 * 512)))
    alone_ms=$(median_ms "$retick" run arena --headless --bots 8 --threads 1 --ticks $(((5 + seconds) * 512)))
    awk -v ms=$(((after - before) / 1000000)) -v alone=$((alone_ms - idle_ms)) -v seconds=$seconds -v own="$own_kib" -v shared="$shared_kib" 'BEGIN {
        printf "a match of 8 players: %.1f%% of a core; its ticks alone, offline, %.1f%%; ratio %.1f\n", ms / seconds / 10, alone / seconds / 10, ms / alone
        printf "its memory: %.1f MiB of its own, and %.1f MiB of files that all matches share\n", own / 1024, shared / 1024
        printf "matches to one core: %d; to one GiB: %d\n", seconds * 1000 / ms, (1048576 - shared) / own }'
}

measure_template
measure_server
