#!/usr/bin/env bash
# The inspection channel, between real processes. Usage: inspect.sh RETICK CASE
set -euo pipefail
retick=$1
fixtures=$(cd "$(dirname "$0")/fixtures" && pwd)
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
trap 'echo "line $LINENO: $BASH_COMMAND"; cat "$work"/answer "$work"/log' ERR
set -o errtrace
cd "$work"
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config
cp -r "$fixtures/pond" pond
touch answer log

start() {
    "$retick" "$@" --headless --paused --inspect socket >out 2>log &
    game=$!
    until "$retick" inspect socket status >answer 2>&1; do
        kill -0 $game
        sleep 0.05
    done
}
ask() { "$retick" inspect socket "$@" >answer 2>&1; }
refused() { ! ask "$@" && has '"ok": false'; }
has() { for part in "$@"; do grep -qF -- "$part" answer || return; done; }
is() { ask get "path=$1" && has "\"value\": $2}"; }
hash_now() { ask status && grep -o '"hash": "[0-9a-f]*"' answer | cut -d'"' -f4; }
tap() { ask key "key=$1" && ask step && ask key "key=$1" down=false && ask step; }
stop() { ask quit && wait $game; }

reading() {
    start run pond
    ask step ticks=5
    has '"tick": 5,' '"paused": true' '"scene": "main.scene"'
    ask entities with=rk_collider first=2
    has '[{"id": 2, "name": "pebble", "components": ["rk_body", "rk_collider", "rk_transform"]}], "total": 2'
    ask entity entity=frog
    has '"Frog": {"age": 5, "hops": 0}'
    ask entity entity=1
    has '"name": "stone"' '"position": [0, 40]'
    ask resources
    has '"Memory": {"ticks": 5}'
    is frog.Frog '{"age": 5, "hops": 0}'
    is stone.Frog.age null
    printf '{"id": "a", "do": "step"}\r\n\n{"id": [2], "do": "get", "path": "frog.Frog.age"}' | ask
    has '{"ok": true, "id": "a", "tick": 6,' '{"ok": true, "id": [2], "value": 6}'
    ask dump file=dumped.scene
    grep -q '"age": 6' dumped.scene
    stop
    [[ ! -e socket ]]
}

editing() {
    start run pond --record run.replay
    ask step ticks=3
    ask edit 'entities=[{"id": 0, "components": {"Frog": {"hops": 40}, "rk_transform": {"rotation": 0.1}}}]'
    has '"tick": 3,' '"position": 4,'
    tap Space
    is frog.Frog '{"age": 5, "hops": 41}'
    is frog.rk_transform.rotation 0.1
    refused edit 'resources={"Pond": {"fleis": 1}}'
    has "did you mean 'flies'?"
    refused edit 'entities=[{"name": "frog", "despawn": true}]'
    has 'add its'
    local hash
    hash=$(hash_now)
    stop
    [[ $("$retick" replay run.replay --project pond --verify --hash 2>log) == "tick 5 hash $hash" ]]

    start replay run.replay --project pond
    ask play speed=8
    ask wait
    has '"tick": 5,' "$hash"
    ask seek position=3
    is frog.Frog.hops 0
    stop
}

moving() {
    start run pond
    ask step ticks=20
    tap Space
    ask save file=a.save
    ask step ticks=30
    local hash
    hash=$(hash_now)
    ask step ticks=-42
    has '"tick": 10,' '"playing_back": true'
    refused rewind ticks=2
    has take_control
    ask loop first=15 end=25
    ask step ticks=27
    has '"tick": 22,' '"loop": [15, 25]'
    ask take_control
    has '"end": 22,' '"loop": null' '"playing_back": false'
    ask rewind ticks=7
    is frog.Frog.age 15
    is Memory.ticks 22
    ask load file=a.save
    ask step ticks=30
    has "$hash"
    ask write_replay file=all.replay
    stop
    [[ $("$retick" replay all.replay --project pond --verify --hash 2>log) == "tick 52 hash $hash" ]]
    [[ $("$retick" run pond --headless --load a.save --ticks 52 --hash 2>log) == "tick 52 hash $hash" ]]
    if "$retick" replay all.replay --project pond --headless --load a.save 2>answer; then false; fi
    has 'leave out --load'
}

inquiries() {
    start run pond
    ask step ticks=4
    ask write_replay file=plain.replay
    ask step ticks=-2
    ask take_control
    tap Space
    ask why path=frog.Frog.hops count=1
    has '"tick": 2,' '"before": "0", "after": "1", "who": "system live"' 'pond.c'
    ask diff file=plain.replay
    has '"agree": false' '"tick": 2,'
    ask watch 'until=frog.Frog.age >= 9'
    ask play speed=4
    ask wait
    has '"tick": 9,' 'frog.Frog.age is 9'

    sed -i 's/age += 1;/age += oops;/' pond/scripts/pond.c
    refused reload
    has pond.c '"line": 23,'
    sed -i 's/oops/2/' pond/scripts/pond.c
    ask reload
    has '"reload": "done"' 'Frog.age was 1 before and 2 now'
    is frog.Frog.age 9
    ask rerun first=0
    ask step ticks=10
    is frog.Frog.age 20
    stop
}

mistakes() {
    start run pond
    local request
    for request in '{' '[]' 'null' '{}' '{"do": 1}' '{"do": "seek"}' '{"do": "seek", "position": -1}' \
        '{"do": "step", "tick": 5}' '{"do": "play", "speed": "fast"}' '{"do": "entity", "entity": 9}' \
        '{"do": "entities", "with": "Forg"}' '{"do": "get", "path": "frog.Frog."}' '{"do": "key", "key": "Nope"}' \
        '{"do": "load", "file": "pond/game.json"}' '{"do": "save", "file": "pond"}' '{"do": "diff", "file": "none"}' \
        '{"do": "watch", "until": "frog"}' $'{"do": "\xff"}'; do
        echo "$request" | refused
        has '"code": "RK'
    done
    refused stauts
    has "did you mean 'status'?"
    head -c 2000000 /dev/zero | tr '\0' x | refused
    has 'at most 1 MiB'
    ask status
    has '"tick": 0,'
    stop
}

sockets() {
    if ask status; then false; fi
    has 'start the game with --inspect'
    start run pond
    [[ $(stat -c %a socket) == 600 ]]
    if "$retick" run pond --headless --ticks 1 --inspect socket 2>answer; then false; fi
    has 'name a path that is free'
    if "$retick" run pond --headless --ticks 1 --inspect pond/game.json 2>answer; then false; fi
    cmp pond/game.json "$fixtures/pond/game.json"
    # Callers who give up waiting leave their places to others.
    ask play
    for _ in $(seq 20); do
        timeout 0.5 "$retick" inspect socket wait &
    done >/dev/null 2>&1
    sleep 0.6
    timeout 60 "$retick" inspect socket pause >answer
    # One that a killed game has left is taken over.
    kill -KILL $game
    wait $game || true
    start run pond
    stop
}

# By values, since a later engine may hash otherwise.
fixtures() {
    "$retick" replay "$fixtures/format1.replay" --project pond --headless --dump answer 2>log
    has '"Frog": {"age": 531, "hops": 41}' '"Pond": {"flies": 3, "is_dry": false}' '"Memory": {"ticks": 535}'
    "$retick" run pond --headless --load "$fixtures/format1.save" --ticks 0 --dump answer 2>log
    has '"Frog": {"age": 31, "hops": 41}' '"Pond": {"flies": 3, "is_dry": false}'

    # And after the structs have changed.
    sed -i 's/    int32_t age;/    RK_FIELD(default = 2) uint8_t legs; float age;/; s/int32_t flies;/int64_t flies;/' pond/scripts/pond.c
    "$retick" run pond --headless --load "$fixtures/format1.save" --ticks 0 --dump answer 2>log
    has '"Frog": {"legs": 2, "age": 31, "hops": 41}' '"Pond": {"flies": 3, "is_dry": false}'
    "$retick" replay "$fixtures/format1.replay" --project pond --headless --dump answer 2>log
    has '"Frog": {"legs": 2, "age": 531, "hops": 41}'
}

"$2"
