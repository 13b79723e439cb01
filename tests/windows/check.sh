#!/usr/bin/env bash
# Exports games for Windows, and plays them under Wine beside the same games on Linux. Usage: check.sh RETICK
set -euo pipefail
export LC_ALL=C.UTF-8
retick=$(realpath "$1")
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe="
export XDG_CACHE_HOME=$work/cache XDG_CONFIG_HOME=$work/config XDG_DATA_HOME=$work/data
# This wineserver is that of the prefix above, and no other.
trap 'kill $(jobs -p) 2>/dev/null || true; wineserver -k || true; wineserver -w; rm -rf "$work"' EXIT
cd "$work"
home="Jeux à Zoë 遊"

fail() {
    echo "windows: $*" >&2
    exit 1
}

# Leaves what a program has said in $said. Through a pipe, so that it also waits for one that the program has started.
status_of() {
    status=0
    said=$(timeout 300 "$@" 2>&1) || status=$?
}

succeeds() {
    status_of "$@"
    ((status == 0)) && [[ $said != *warning* ]] || fail "$* ended with $status: $said"
}

# same_hash PROJECT PROGRAM OPTION...
same_hash() {
    succeeds "$retick" run "$1" --headless --hash "${@:3}"
    local expected=$said
    succeeds wine "$2" --headless --hash "${@:3}"
    [[ $said == "$expected" && $said == *" hash "* ]] || fail "$1 ${*:3} gives \"$said\", and on Linux \"$expected\""
}

check_example() {
    local name=$1 program="$home/$1/$1.exe" run=(--bots 2 --ticks 3000)
    mkdir "$name"
    tar -C "$checkout/examples/$name" --exclude=.retick -c . | tar -C "$name" -x
    succeeds "$retick" export "$name" --target windows -o "$home/$name"
    same_hash "$name" "$program" "${run[@]}"
    same_hash "$name" "$program" --bots 2 --ticks 300 --no-simd --threads 2 --sync-test 5 --chaos

    succeeds "$retick" run "$name" --headless "${run[@]}" --renderer software --screenshot linux.png --save "$home/é.save"
    succeeds wine "$program" --headless "${run[@]}" --renderer software --screenshot "$home\\windows.png"
    cmp -s <(pngtopnm linux.png) <(pngtopnm "$home/windows.png") || fail "$name draws another picture"
    same_hash "$name" "$program" --load "$home/é.save" --ticks 3500
    echo "windows: $name gives the same hashes and the same picture, and loads a save from Linux"
}

check_windows() {
    local renderer
    for renderer in software vulkan; do
        succeeds wine "$home/arena/arena.exe" --renderer $renderer --ticks 300 --screenshot window.png --set audio.output=silent
        [[ $said == *"[info render]"*$renderer* || $said == *"[info render]"*${renderer^}* ]] || fail "no $renderer renderer: $said"
        (($(pngtopnm window.png | ppmhist -noheader | wc -l) > 20)) || fail "the $renderer renderer has drawn nothing"
    done
    echo "windows: a window opens with each renderer"
}

# A title's only sound is its music, which is an Ogg file. OpenAL Soft writes what it mixes.
check_music() {
    rm -f heard.wav
    printf 'drivers=wave\nsample-type=int16\n[wave]\nfile=heard.wav\n' >alsoft.ini
    ALSOFT_CONF=alsoft.ini succeeds wine "$home/$1/$1.exe" --renderer software --ticks 1500
    (($(tail -c +100 heard.wav | od -An -v -td2 -w2 | awk '$1 > 500' | wc -l) > 5000)) || fail "the music of $1 is silent"
    echo "windows: $1 plays its Ogg music"
}

check_match() {
    local line="" hash
    succeeds "$retick" export arena --server -o server
    exec 3< <(exec timeout 300 server/arena --listen 127.0.0.1:0 --players 2 --ticks 5000 --hash --set net.lan= 2>&1)
    until [[ $line == *"listening on"* ]]; do
        read -r line <&3
    done
    line=${line#*listening on 127.0.0.1}
    timeout 300 "$retick" run arena --headless --bots 1 --join "127.0.0.1${line%% *}" >/dev/null 2>&1 &
    # With --hash, a repair makes the status 3.
    succeeds wine "$home/arena/arena.exe" --headless --bots 1 --hash --net-delay 30 --net-loss 0.02 --join "localhost${line%% *}"
    hash=$(grep '^tick 5000 hash' <&3)
    [[ $said == *"$hash"* ]] || fail "the server ends with \"$hash\", and the client says: $said"
    wait
    echo "windows: a client finishes a match on a Linux server"
}

write_edges() {
    mkdir -p edges/{assets,scripts,lib/windows,plugins/wind/src}
    cp arena/assets/penguins.png edges/assets/icon.png
    cat >edges/game.json <<'END'
{"name": "Côté: edges?", "start_scene": "main.scene", "export": {"icon": "icon.png"}, "libraries": ["lib/libgust.so"]}
END
    echo '{"entities": [{"components": {"Dice": {}, "Wind": {}}}]}' >edges/assets/main.scene
    echo '{"id": "wind", "version": "1.0.0", "engine": "0.1"}' >edges/plugins/wind/plugin.json
    cat >edges/plugins/wind/src/wind.c <<'END'
#include <retick/retick.h>
#include <math.h>
RK_COMPONENT(Wind) { int64_t force; float turn, calm; };
RK_SYSTEM() void blow(Wind *wind) {
    wind->force += INT64_C(3) << 33 | (int64_t)(wind->turn * 1e12f);
    wind->turn = rk_sin(wind->turn + 1);
    wind->calm = modff(floorf(wind->turn) - 2, &(float){0});
}
END
    cat >edges/scripts/game.c <<'END'
#include <retick/retick.h>
#include <stdio.h>
#include <stdlib.h>
RK_TRUSTED int gust(int);
RK_TRUSTED static void go_wrong(const char *way) {
    fputs("last words\n", stderr);
    for (volatile char letter = *way; letter == 'l';) {
    }
    abort();
}
RK_TRUSTED static void may_go_wrong(void) {
    if (getenv("WRONG") != NULL) {
        go_wrong(getenv("WRONG"));
    }
}
RK_PROFILE(Progress) { int32_t starts; };
RK_COMPONENT(Dice) { int32_t total; };
RK_SYSTEM() void roll(Dice *dice, const rk_tick *tick, rk_commands *commands) {
    dice->total = gust(dice->total + 1) + 1000 / (int32_t)(tick->number - 700);
    if (tick->number == 0) {
        RK_PROFILE_ADD(commands, 0, Progress, starts, 1);
        may_go_wrong();
    }
}
END
    echo 'int gust(int x) { return x * 3 % 101; }' >gust.c
    cc -shared -fPIC gust.c -o edges/lib/libgust.so
}

check_edges() {
    local deep program replay
    write_edges
    status_of "$retick" export edges --target windows -o edges.zip
    [[ $said == *"lib/windows/libgust.dll"* ]] || fail "a library for Linux alone gives: $said"
    x86_64-w64-mingw32-gcc-posix -shared gust.c -o edges/lib/windows/libgust.dll
    cp -r edges "edges elsewhere"
    succeeds "$retick" export edges --target windows -o edges.zip
    succeeds "$retick" export "edges elsewhere" --target windows -o again.zip
    cmp -s edges.zip again.zip || fail "the same project gives other bytes"
    unzip -q edges.zip -d "$home/edges"
    program="$home/edges/Côté_ edges_.exe"
    said=$(x86_64-w64-mingw32-objdump -x "$program")
    [[ $said == *"(Windows GUI)"* && $said == *"ID: 0x00000e"* ]] || fail "the program has a console, or no icon"
    same_hash edges "$program" --ticks 600

    deep=$(printf 'a long name for a folder %s/' {1..12})
    mkdir -p "$deep"
    succeeds wine "$program" --headless --ticks 10 --save "${deep}deep.save"
    same_hash edges "$program" --load "${deep}deep.save" --ticks 20

    # Each run so far has added to it.
    grep -rq '"starts": [2-9]' "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/retick/data || fail "the profile is not in AppData"

    status_of wine "$program" --headless --ticks 800 --set 'net.name=a "quoted\" name\'
    [[ $status == 1 && $said == *"at tick 700: game code divided"*"Replay: C:/"* ]] || fail "a crash gives $status: $said"
    replay=$WINEPREFIX/drive_c/${said##*Replay: C:/}
    status_of "$retick" replay "$replay" --project edges --headless
    [[ $said == *"scripts/game.c:19"* ]] || fail "the crash's replay gives: $said"

    WRONG=abort status_of wine "$program" --headless --ticks 10
    [[ $said == *"last words"*"game code aborted"* ]] || fail "an abort gives: $said"
    WRONG=loop status_of wine "$program" --headless --ticks 10 --set crash.stuck_seconds=1
    [[ $said == *"game code did not return"* ]] || fail "an endless tick gives: $said"

    mv "$home/edges/game-data" "$home/edges/lost"
    status_of wine "$program"
    [[ $status == 1 && $said == *"files are missing"* ]] || fail "a program without its files gives $status: $said"
    echo "windows: plugins, libraries, zip files, long paths, the profile and crashes work"
}

mkdir "$home"
# Keeps Wine's own programs from starting again for each game, and from holding its output open.
mkdir "$WINEPREFIX"
wineserver -p
wineboot --init >/dev/null 2>&1
for project in "$checkout"/examples/*/; do
    # One with a CMakeLists.txt is a program of its own.
    [[ -f $project/CMakeLists.txt ]] || check_example "$(basename "$project")"
done
check_windows
check_music arena
check_music swarm
check_match
check_edges
