#!/usr/bin/env bash
# Builds a clone of what is committed, installs and packages it, removes the clone, and then uses each result as a maker would.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache XDG_CONFIG_HOME=$work/config XDG_DATA_HOME=$work/data
unset DISPLAY WAYLAND_DISPLAY

fail() {
    echo "install: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$work/output" 2>&1 || fail "$* failed:"$'\n'"$(tail -n 40 "$work/output")"
}

# Requires that a command fails, and says $1.
refuses() {
    local words=$1
    shift
    ! "$@" >"$work/output" 2>&1 && grep -qF -- "$words" "$work/output" || fail "$* did not say $words: $(cat "$work/output")"
}

build_from_a_clone() {
    # A checkout with no history, such as an unpacked archive, is copied instead.
    if [[ -e $checkout/.git ]]; then
        git clone -q "file://$checkout" clone
    else
        mkdir clone
        tar -C "$checkout" --exclude='./build*' --exclude=.retick -c . | tar -C clone -x
    fi
    quietly make -C clone install package PREFIX="$work/first place" CMAKE_FLAGS=-DRETICK_TESTS=OFF
    mv "first place" "moved prefix"
    mv clone/build/packages/*.{deb,tar.gz} .

    quietly make -C clone install PREFIX="$work/bare" CMAKE_FLAGS="-DRETICK_EDITOR=OFF $(
        printf -- '-DRETICK_BACKEND_%s=OFF ' SDL OPENAL SNDFILE VULKAN ENET CURL LIBEVENT)"
    cp -r clone/examples/embed clone/tests/install/outside/CMakeLists.txt .
    mv CMakeLists.txt embed
    rm -rf clone
}

check_making_a_game() {
    local retick=$1/bin/retick run=(--headless --ticks 600 --bots 1 --hash)
    rm -rf game out
    quietly "$retick" new game --template "$2"
    quietly "$retick" test game --runs 1 --seconds 1
    quietly "$retick" export game -o out
    [[ $(cd / && env -i PATH= "$work/out/game" "${run[@]}") == "$("$retick" run game "${run[@]}")" ]] ||
        fail "the export of $2 gives another hash"
}

# The window's screenshot shows that the library has found its backends.
check_embedding() {
    rm -rf embed/build
    quietly cmake -S embed -B embed/build -G Ninja -DCMAKE_PREFIX_PATH="$1"
    quietly cmake --build embed/build
    quietly xvfb-run -a embed/build/outside --ticks 100 --bots 1 --renderer software
    grep -q '^jumps: ' output && ! grep -q warning output || fail "the embedding program said: $(cat output)"
}

check_pkg_config() {
    printf '#include <retick/retick.h>\nint main(void) { return rk_fail(NULL, 0, (rk_place){0}, "no"); }\n' >plain.c
    export PKG_CONFIG_PATH=$1/lib/pkgconfig
    # shellcheck disable=SC2046
    quietly cc plain.c $(pkg-config --cflags --libs retick) -o plain
    LD_LIBRARY_PATH=$1/lib quietly ./plain
    [[ -x $(pkg-config --variable=generator retick) ]] || fail "retick.pc names no generator"
}

check_symbols() {
    local exported declared stray file backend
    exported=$(nm -D --defined-only "$1/lib/libretick.so" | awk '{ print $3 }' | sed 's/^rk_type_\(rk_\)/\1/' | sort -u)
    declared=$(grep -rhoE '\w+' "$1/include/retick" | sort -u)
    stray=$(comm -23 <(echo "$exported") <(echo "$declared"))
    [[ -z $stray ]] || fail "libretick.so exports what no header names: $stray"
    # Only `retick test` has what test.h declares.
    declared=$(grep -hoP --exclude=test.h '^RK_API [^(;]*\b\K\w+(?=\()' "$1"/include/retick/*.h | sort -u)
    for file in lib/libretick.so lib/retick/retick-player bin/retick; do
        stray=$(comm -23 <(echo "$declared") <(nm -D --defined-only "$1/$file" | awk '{ print $3 }' | sort -u))
        [[ -z $stray ]] || fail "$file lacks what the headers declare: $stray"
    done
    for backend in "$1"/lib/retick/*.so; do
        [[ $(nm -D --defined-only "$backend" | grep -vcE '_table$| _(_bss_start|edata|end)$') == 0 ]] || fail "$backend exports more than its table"
    done
}

completions() {
    COMP_WORDS=("$@")
    COMP_CWORD=$(($# - 1))
    _retick
    echo "${COMPREPLY[*]}"
}

check_desktop_and_shell() {
    local retick=$1/bin/retick page=$1/share/man/man1/retick.1 option
    quietly desktop-file-validate "$1/share/applications/retick.desktop"
    [[ -s $1/share/icons/hicolor/scalable/apps/retick.svg ]] || fail "there is no icon"
    refuses "cannot open a window" "$retick" edit
    [[ -z $(groff -man -ww -z "$page" 2>&1) ]] || fail "groff warns of the man page"
    for option in $("$retick" --help | grep -oE -- '--[a-z-]+' | sort -u); do
        grep -qF -- "${option//-/\\-}" "$page" || fail "the man page lacks $option"
    done
    # shellcheck disable=SC1091
    source "$1/share/bash-completion/completions/retick"
    [[ $(completions "$retick" ex) == export && $(completions "$retick" export game --s) == --server &&
        $(completions "$retick" serve game --dr) == --drain && -z $(completions "$retick" run game --dr) &&
        $(completions "$retick" run game --headl) == --headless &&
        $(completions "$retick" new game --template t) == top-down &&
        $(completions "$retick" serve game --log-format j) == json ]] || fail "the completion is wrong"
}

# Each library that the package links must come with one of its dependencies, and apt must be able to install those.
check_dependencies() {
    local depends needed library path owner
    depends=" $(dpkg-deb --field ./*.deb Depends | sed 's/([^)]*)//g' | tr ',|' '  ') "
    needed=$(objdump -p "$1"/bin/* "$1"/lib/libretick.so "$1"/lib/retick/{*.so,retick-player} | awk '/NEEDED/ { print $2 }' | sort -u)
    for library in $needed; do
        path=$(ldconfig -p | awk -v name="$library" '$1 == name && !found++ { print $NF }')
        owner=$(dpkg-query --search "*/$(basename "$(dirname "$path")")/$library" | sed 's/:.*//' | sed -n 1p)
        [[ $depends == *" $owner "* ]] || fail "the .deb needs $library, and does not depend on $owner"
    done
    quietly apt-get install --simulate --no-install-recommends ./*.deb
}

check_parts_left_out() {
    rm -rf game
    quietly "$1/bin/retick" new game
    quietly "$1/bin/retick" run game --headless --ticks 10
    refuses "the editor cannot be started" "$1/bin/retick" edit
    refuses "did not load" "$1/bin/retick" serve game --listen 127.0.0.1:0
    refuses RK2504 "$1/bin/retick" export game -o out
}

PATH=$PATH:/sbin
build_from_a_clone
dpkg-deb --extract ./*.deb deb
mkdir tarball
tar -xf ./*.tar.gz -C tarball --strip-components=1

check_making_a_game "$work/moved prefix" platformer
check_embedding "$work/moved prefix"
check_making_a_game "$work/deb/usr" top-down
check_embedding "$work/deb/usr"
check_making_a_game "$work/tarball" online
check_pkg_config "$work/tarball"
check_symbols "$work/deb/usr"
check_desktop_and_shell "$work/deb/usr"
check_dependencies "$work/deb/usr"
check_parts_left_out "$work/bare"
echo "install: the prefix, the .deb and the tarball work"
