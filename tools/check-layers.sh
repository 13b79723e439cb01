#!/usr/bin/env bash
# Fails if a folder under src/ includes a header from a folder that comes after it in this list. Folders joined by a
# comma are peers, which may include each other.
set -euo pipefail
cd "$(dirname "$0")/.."
layers="base gen ecs sim net assets render,audio,input runtime modules backends host toolchain editor"

grep -rnE --include='*.[ch]' '^\s*#\s*include\s*"' src | awk -F: -v layers="$layers" '
    BEGIN {
        for (i = split(layers, levels, " "); i > 0; i--)
            for (j = split(levels[i], peers, ","); j > 0; j--) rank[peers[j]] = i
    }
    {
        split($1, path, "/"); split($0, quoted, "\""); split(quoted[2], header, "/")
        if (!(path[2] in rank)) problem = "src/" path[2] " has no place in the list in tools/check-layers.sh"
        else if (header[1] == "..") problem = "name " quoted[2] " from src/, not through .."
        else if (header[1] in rank && rank[header[1]] > rank[path[2]]) problem = path[2] " must not include " quoted[2]
        else next
        print $1 ":" $2 ": " problem
        failed = 1
    }
    END { exit failed }'
