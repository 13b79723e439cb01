#!/usr/bin/env bash
# Builds, tests and lints what uses SDL against the version that build/ does not use. It switches build/ over and back,
# which compiles only those few files, so `make test` must have run. Without the other version it says so, and passes.
set -euo pipefail
cd "$(dirname "$0")/.."
export JOBS=${JOBS:-$(nproc)}

setting() {
    sed -n "s/^$1:[A-Z]*=//p" build/CMakeCache.txt
}

skip() {
    echo "SKIPPED: nothing was checked against SDL$other, as $1"
    exit 0
}

fetch_sdl3() {
    local cache=${XDG_CACHE_HOME:-$HOME/.cache}/retick/sdl3
    if [[ ! -f $cache/fetched ]]; then
        command -v micromamba >/dev/null || skip "the system has none, and there is no micromamba to fetch one"
        rm -rf "$cache"
        # It links only to libiconv. The rest it loads at run time, and the system's own are the ones to test with.
        timeout 300 micromamba create --yes --quiet --prefix "$cache" --channel conda-forge --no-deps sdl3=3.4 libiconv ||
            skip "the system has none, and micromamba could not fetch one"
        touch "$cache/fetched"
    fi
    search_path=$cache/lib/pkgconfig${search_path:+:$search_path}
}

switch_to() {
    cmake -B build --log-level=WARNING -DRETICK_SDL="$1" -U "*SDL$other*" >/dev/null
    cmake --build build --parallel "$JOBS" --target src/backends/sdl/all test_input_window "${benchmarks[@]}"
}

wish=$(setting RETICK_SDL)
other=$(($(setting RETICK_SDL_IN_USE) == 2 ? 3 : 2))
search_path=${PKG_CONFIG_PATH:-}
if ! pkg-config --exists "sdl$other"; then
    ((other == 3)) || skip "the system has none"
    fetch_sdl3
fi
# Not every processor has them.
mapfile -t benchmarks < <(ninja -C build -t targets all | grep -oE '^retick-bench-(bare-window|frames)')

echo "Checking against SDL $(PKG_CONFIG_PATH=$search_path pkg-config --modversion "sdl$other")"
trap 'switch_to "$wish"' EXIT
PKG_CONFIG_PATH=$search_path switch_to "$other"
ctest --test-dir build --parallel "$JOBS" --output-on-failure --no-tests=error \
    -R '^test_(input_|vulkan_)?window$|^(export|keys|mouse|renderers)_in_a_window$'
bash tools/lint.sh src/backends/sdl tests/input/test_window.c bench/bare_window.c bench/frames.c
