#!/usr/bin/env bash
# Aims with a real mouse through a zoomed camera, far from the origin, and replays that with no window.
set -euo pipefail
retick=$1
work=$(mktemp -d)
game=""
trap '[ -z "$game" ] || kill "$game" 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"
export XDG_CONFIG_HOME=$work/config
mkdir assets scripts
cat > game.json <<'END'
{"name": "Aiming", "start_scene": "main.scene", "window": {"width": 400, "height": 200},
 "actions": {"aim": {"type": "pointer"}, "aim_fire": {"type": "button", "keys": "MouseLeft"}}}
END
cat > assets/main.scene <<'END'
{"entities": [{"components": {"Sight": {}}},
  {"local": true, "components": {"rk_transform": {"position": [50000, -300]}, "rk_camera": {"zoom": 4}}}]}
END
cat > scripts/sight.c <<'END'
#include <retick/retick.h>
RK_COMPONENT(Sight) { rk_vec2 shot; };
RK_SYSTEM() void shoot(Sight *sight, const rk_tick *tick) {
    if (rk_button_pressed(tick, 0, ACTION_AIM_FIRE)) {
        sight->shot = rk_pointer_position(tick, 0, ACTION_AIM);
    }
}
RK_FRAME_SYSTEM() void end(const Sight *sight, const rk_frame *frame) {
    if (sight->shot.x > 1000) {
        rk_game_quit(frame->game, 0);
    }
}
END

timeout 60 "$retick" run . --record shot.replay --dump played.scene &
game=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name Aiming)
while kill -0 "$game" 2>/dev/null; do
    xdotool mousemove --window "$window" 301 50 click 1 2>/dev/null || true
    sleep 0.1
done
wait "$game"
game=""
"$retick" replay shot.replay --project . --headless --verify --dump replayed.scene
for dump in played.scene replayed.scene; do
    grep -F '[50025.25, -312.5]' "$dump" || { cat "$dump"; exit 1; }
done
