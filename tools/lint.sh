#!/usr/bin/env bash
# Usage: lint.sh [PATH...]
# Checks the format, the layering and clang-tidy's findings of all C in the repository, or of what is under the paths.
# build/ must be up to date: clang-tidy takes its flags and the generated headers from there.
set -euo pipefail
cd "$(dirname "$0")/.."

files=()
while IFS= read -r -d '' file; do
    if [[ -f $file && $file == *.[ch] ]]; then
        files+=("$file")
    fi
done < <(git ls-files -z --cached --others --exclude-standard -- "$@")
if ((${#files[@]} == 0)); then
    echo "lint: found no C files" >&2
    exit 1
fi

# Prints the folder whose compile_commands.json covers a source. A game's scripts get theirs from `retick check`.
database_for() {
    if [[ $1 != */scripts/* ]]; then
        echo build
        return
    fi
    local project=${1%%/scripts/*}
    if [[ -f $project/game.json ]] && ! grep -qF "\"$PWD/$1\"" build/compile_commands.json; then
        build/bin/retick check "$project" >/dev/null
        dirname "$(find "$project" -name compile_commands.json | head -n 1)"
    else
        echo build
    fi
}

tidy_jobs=$(mktemp)
trap 'rm -f "$tidy_jobs"' EXIT
for file in "${files[@]}"; do
    if [[ $file == *.c ]]; then
        database=$(database_for "$file")
        printf -- '-p=%s\0%s\0' "$database" "$file" >>"$tidy_jobs"
    fi
done

# The commands are gcc's, so clang must put up with its flags. A smaller budget of paths per function keeps the
# analyser to a few minutes.
flags=(-Wno-unknown-warning-option -Wno-unused-command-line-argument
    -enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang
    -Xclang -analyzer-config -Xclang max-nodes=20000)

status=0
clang-format --dry-run --Werror "${files[@]}" || status=1
bash tools/check-layers.sh || status=1
xargs -0 -r -n 2 -P "${JOBS:-2}" clang-tidy --quiet "${flags[@]/#/--extra-arg-before=}" <"$tidy_jobs" 2>&1 |
    sed -E '/^[0-9 ]*( ?warnings? generated\.)*$/d' || status=1
exit $status
