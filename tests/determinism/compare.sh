#!/usr/bin/env bash
# One hash for a run, however it is built and run. Usage: compare.sh BUILD_FOLDER...
# The first folder must be a native build. One with no `retick` in it is taken for aarch64 and run under qemu.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for example in arena swarm; do
    mkdir "$work/$example"
    cp -r "$root/examples/$example"/{game.json,assets,scripts} "$work/$example"
done
retick=$1/bin/retick
failures=0

# same NAME EXPECTED COMMAND...
same() {
    local name=$1 expected=$2 actual
    shift 2
    if actual=$("$@") && [[ $actual == "$expected" ]]; then
        echo "same: $name"
    else
        printf 'DIFFERENT: %s\n%s\ninstead of\n%s\n' "$name" "$actual" "$expected"
        failures=$((failures + 1))
    fi
}

# compare_game PROJECT OPTION...: leaves its line in $line.
compare_game() {
    local name options compiler flags build
    name=$(basename "$1")
    local run=(run "$@" --headless --hash)
    line=$("$retick" "${run[@]}" --record "$work/$name.replay")
    echo "$name: $line"
    for options in "--threads 1" "--threads 7" --no-simd --no-history "--checkpoint-interval "{1,50}; do
        # shellcheck disable=SC2086
        same "$name $options" "$line" "$retick" "${run[@]}" $options
    done
    for build in "${builds[@]:1}"; do
        [[ ! -x $build/bin/retick ]] || same "$name on $build" "$line" "$build/bin/retick" "${run[@]}"
    done
    for compiler in gcc clang; do
        for flags in -O0 "-Ofast -march=native"; do
            same "$name by $compiler $flags" "$line" env CC=$compiler CFLAGS="$flags" "$retick" "${run[@]}"
        done
    done
}

builds=("$@")
if [[ -d $root/../shared/contract/bounce ]]; then
    cp -r --no-preserve=mode "$root/../shared/contract/bounce" "$work"
    compare_game "$work/bounce" --ticks 1024
else
    echo "skipped: bounce, since there is no shared folder beside the checkout"
fi
compare_game "$work/arena" --ticks 3000 --scene title.scene --seed 11
compare_game "$work/swarm" --ticks 200 --bots 3 --seed 11

"$1/tests/bin/write_start" "$work/swarm" "$work/swarm.replay" "$work/tiles" "$work/state"
runner=(tests/bin/hash_runner "$work/swarm.replay" "$work/tiles" "$work/state")
hashes=$("$1/${runner[0]}" "${runner[@]:1}")
churn=$(grep churn <<<"$hashes")
# The runner plays it on one thread, with the baseline loops, and on three threads.
physics=$(grep -m 1 physics <<<"$hashes")
expected=$(printf '%s\n' "swarm $line" "$churn" "$physics" "$physics" "$physics")
digest=$("$1/tests/bin/math_digest")
for build in "$@"; do
    emulator=()
    [[ -x $build/bin/retick ]] || emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    same "swarm's recording, churn and physics on $build" "$expected" \
        "${emulator[@]}" "$build/${runner[0]}" "${runner[@]:1}"
    same "maths on $build" "$digest" "${emulator[@]}" "$build/tests/bin/math_digest"
done
((failures == 0))
