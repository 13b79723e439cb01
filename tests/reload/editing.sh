# What the tests of this folder share: a small game, and the means to edit it while the real command runs it.
# Usage: source editing.sh RETICK
set -euo pipefail
retick=$1
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
trap 'echo "line $LINENO: $BASH_COMMAND"; tail -n 3 "$work"/log; grep -v "info tick" "$work"/log*' ERR
set -o errtrace
cd "$work"
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config
# Job control, since a shell's background jobs otherwise start out ignoring SIGINT.
set -m

mkdir -p game/scripts game/assets
cat >game/game.json <<'END'
{"format": 1, "name": "game", "start_scene": "main.scene", "tick_rate": 128,
 "actions": {"jump": {"type": "button", "keys": ["Space"]}}}
END
cat >game/assets/main.scene <<'END'
{"format": 1, "entities": [
  {"name": "purse", "components": {"rk_transform": {}, "Purse": {"mark": 7}}}
]}
END
cat >game/scripts/game.c <<'END'
#include <retick/retick.h>
RK_COMPONENT(Purse) { int32_t coins; int32_t mark; };
RK_SYSTEM() void earn(Purse *purse) {
    purse->coins += 1;
}
RK_SYSTEM(after = earn, every = 8) void tell(const Purse *purse, const rk_tick *tick) {
    rk_log(tick, "ahead %d, mark %d;", (int)purse->coins - (int)tick->number - 1, (int)purse->mark);
}
END

# Starts `retick ARGUMENTS...`, and waits for its first words.
start() {
    : >log
    seen=0
    "$retick" "$@" >out 2>>log &
    game=$!
    await "tick"
}

# Waits for a line that matches, and comes after the last one that was waited for. It is left in $line.
await() {
    local found
    for _ in $(seq 6000); do
        if found=$(tail -n +$((seen + 1)) log | grep -n -m 1 -E -- "$1" || true) && [ -n "$found" ]; then
            seen=$((seen + ${found%%:*}))
            line=${found#*:}
            return
        fi
        kill -0 "$game"
        sleep 0.02
    done
    false
}

# Ends the game as Ctrl+C does, and checks its exit status.
stop() {
    local status=0
    kill -INT "$game"
    wait "$game" || status=$?
    [ "$status" = "${1:-0}" ]
}

edit() {
    sed -i -e "$1" "${2:-game/scripts/game.c}"
}

# Fails if a line matches, from the given one on.
never() {
    awk -v pattern="$1" -v from="${2:-1}" 'NR >= from && $0 ~ pattern { exit 1 }' log
}
