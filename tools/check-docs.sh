#!/usr/bin/env bash
# Fails unless every diagnostic in the code has one number and one section in the docs, and every link there leads somewhere.
set -euo pipefail
cd "$(dirname "$0")/.."
status=0

in_code=$(grep -rhoE 'RK_CODE_[A-Z0-9_]+ = [0-9]+' src apps | awk '{ printf "RK%04d\n", $3 }' | sort)
in_docs=$(grep -hoE '^## RK[0-9]{4}' docs/diagnostics/*.md | cut -c4- | sort -u)
diff --label "codes in src/" --label "sections in docs/diagnostics/" -U0 <(echo "$in_code") <(echo "$in_docs") || status=1

while IFS=: read -r page link; do
    target=${link#"]("}
    if [[ ! -e $(dirname "$page")/$target ]]; then
        echo "$page: the link to $target leads nowhere"
        status=1
    fi
done < <(grep -roE --include='*.md' '\]\([A-Za-z0-9_./-]+\.(md|png)' README.md docs)
exit $status
