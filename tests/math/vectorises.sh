#!/usr/bin/env bash
# Usage: vectorises.sh OBJDUMP LIBRARY. Fails unless every loop of loops.c uses 256-bit registers and calls nothing.
set -euo pipefail

"$1" -d "$2" | awk '
    /^[0-9a-f]+ <.*>:$/ { name = $2; if (name ~ /^<loop_/) { wide[name] = 0; loops++ } }
    /ymm/ && name in wide { wide[name] = 1 }
    /\tcall/ { print name " makes a call"; failed = 1 }
    END {
        for (name in wide) if (!wide[name]) { print name " is scalar"; failed = 1 }
        print loops + 0 " loops checked"
        exit failed || loops == 0
    }'
