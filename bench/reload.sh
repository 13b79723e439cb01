#!/usr/bin/env bash
# How long it takes from saving each script of the examples until the game runs it, beside the bare compiler on the same
# text. docs/performance.md gives the method. Usage: reload.sh RETICK [ROUNDS]
set -euo pipefail
export LC_ALL=C
retick=$(realpath "$1")
rounds=${2:-3}
checkout=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config

await() {
    while read -r -t 120 line <&3; do
        [[ $line != *"$1"* ]] || return 0
    done
    echo "the game never said: $1" >&2
    false
}

# Of the children that a process has waited for.
tools_cpu_ms() {
    awk -v hertz="$(getconf CLK_TCK)" '{ print int(($16 + $17) * 1000 / hertz) }' "/proc/$1/stat"
}

now_ms() {
    echo $((${EPOCHREALTIME/./} / 1000))
}

# Without the loops and tables that the generator adds, and so less than any build must do.
compile_bare() {
    printf '%s\n' "${@:2}" | xargs -P "$(nproc)" -I FILE "${CC:-cc}" -std=gnu11 -O3 -fPIC -w -DRK_GENERATOR \
        -I "$checkout/include" -I "$1/.retick" -c FILE -o FILE.o
    "${CC:-cc}" -shared "$1"/scripts/*.o -o bare.so
}

# Prints a line for each: the time to running, the tools' processor time, the stall, and the bare compiler's time.
save() {
    local example=$1 file=$2 start cpu running
    cpu=$(tools_cpu_ms "$game")
    start=$(now_ms)
    echo "// $start" >>"$file"
    await "reloaded in"
    running=$(($(now_ms) - start))
    cpu=$(($(tools_cpu_ms "$game") - cpu))
    start=$(now_ms)
    if [[ $file == *.h ]]; then
        compile_bare "$example" "$example"/scripts/*.c
    else
        compile_bare "$example" "$file"
    fi
    echo "$running $cpu ${line##* } $(($(now_ms) - start))"
}

median() {
    cut -d ' ' -f "$1" "$2" | sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

show() {
    awk -v name="$1" -v running="$(median 1 "$2")" -v cpu="$(median 2 "$2")" -v stall="$(median 3 "$2")" \
        -v bare="$(median 4 "$2")" \
        'BEGIN { printf "%-34s %8d %10d %6d %6d %6.1f\n", name, running, cpu, stall, bare, running / bare }'
}

printf '%-34s %8s %10s %6s %6s %6s\n' "From saving to running, in ms" running "tools' CPU" stall bare ratio
for example in arena swarm; do
    cp -r "$checkout/examples/$example" .
    mkfifo "$example.log"
    "$retick" run "$example" --headless --watch --bots 1 --set log.level=info,scenes=debug 2>"$example.log" &
    game=$!
    exec 3<"$example.log"
    await "started"
    compile_bare "$example" "$example"/scripts/*.c
    for _ in $(seq "$rounds"); do
        for file in "$example"/scripts/*.c "$example/scripts/$example.h"; do
            save "$example" "$file" >>"$file.times"
        done
    done
    kill "$game"
    cat <&3 >/dev/null
    wait "$game"
    cat "$example"/scripts/*.c.times >all.times
    slowest=$(for file in "$example"/scripts/*.c; do echo "$(median 1 "$file.times") $file"; done | sort -n | tail -n 1)
    show "$example, any script" all.times
    show "$example, the slowest: ${slowest##*/}" "${slowest#* }.times"
    show "$example, the header that all use" "$example/scripts/$example.h.times"
done
