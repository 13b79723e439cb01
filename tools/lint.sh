#!/usr/bin/env bash
# Usage: lint.sh [PATH...]
# Checks the format, the layering and clang-tidy's findings of all C in the repository, or of what is under the paths.
# build/ must be up to date: clang-tidy takes its flags and the generated headers from there.
set -euo pipefail
cd "$(dirname "$0")/.."

files=()
while IFS= read -r -d '' file; do
    if [[ -f $file && ($file == *.[ch] || $file == *.cpp) ]]; then
        files+=("$file")
    fi
done < <(git ls-files -z --cached --others --exclude-standard -- "$@")
if ((${#files[@]} == 0)); then
    echo "lint: found no C files" >&2
    exit 1
fi

# Runs clang-tidy on one source. A file that the build does not compile itself is one that the generator reads, so it
# is checked as the generator sees it.
tidy() {
    local file=$1 project=${1%%/scripts/*} generated
    project=${project%%/tests/*}
    project=${project%%/plugins/*}
    # clang must put up with gcc's flags. A smaller budget of paths per function keeps the analyser quick.
    local flags=(-Wno-unknown-warning-option -Wno-unused-command-line-argument
        -enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang
        -Xclang -analyzer-config -Xclang max-nodes=20000)
    local command=(clang-tidy --quiet "${flags[@]/#/--extra-arg-before=}" "$file")
    if [[ $file == */windows/* ]]; then
        "${command[@]}" -- --target=x86_64-w64-mingw32 -std=c11 -Iinclude -iquote src -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00
    elif grep -qF "/$file\"" build/compile_commands.json; then
        "${command[@]}" -p build
    elif [[ -f $project/game.json ]]; then
        "${command[@]}" -p "$project/.retick"
    else
        generated=$(grep -rlF --include='*.[ch]' "/$file\"" build | head -n 1)
        "${command[@]}" -- -std=c11 -DRK_GENERATOR -Iinclude -iquote src -I"$(dirname "$generated")"
    fi
}
export -f tidy

status=0
clang-format --dry-run --Werror "${files[@]}" || status=1
bash tools/check-layers.sh || status=1
bash tools/check-docs.sh || status=1

# Checking a game writes the compile_commands.json of its scripts.
while IFS= read -r project; do
    if [[ -f $project/game.json ]]; then
        build/bin/retick check "$project" >/dev/null || status=1
    fi
done < <(printf '%s\n' "${files[@]}" | sed -n -E 's,/(scripts|tests|plugins)/.*,,p' | sort -u)

for file in "${files[@]}"; do
    if [[ $file != *.h ]]; then
        printf '%s\0' "$file"
    fi
done | xargs -0 -r -n 1 -P "${JOBS:-2}" bash -c 'tidy "$1"' tidy 2>&1 |
    sed -E '/^[0-9 ]*( ?warnings? generated\.)*$/d' || status=1
exit $status
