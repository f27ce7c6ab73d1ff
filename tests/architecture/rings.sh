#!/bin/bash
# Usage: rings.sh SOURCES OBJECTS
#
# Fails if the modules under the folder SOURCES depend on each other in a ring, and names them. A
# module is NAME.c with NAME.h. It depends on the modules whose headers it includes, and on those
# whose symbols it uses. The folder OBJECTS has NAME.o for each NAME.c.
set -euo pipefail
export LC_ALL=C
objects=$(realpath "$2")
cd "$1"

includes() {
    grep -r --include='*.[ch]' '^#include "' | sed 's/\.[ch]:#include "/ /; s/\.h".*//'
}

uses() {
    find . -name '*.c' -printf '%P\n' | sed 's/c$/o/' | (cd "$objects" && xargs nm -APg) |
        sed 's/\.o: / /' | awk '
            $3 == "U" { used[$1, $2]; next }
            { owner[$2] = $1 }
            END {
                for (pair in used)
                    if (split(pair, parts, SUBSEP) && parts[2] in owner)
                        print parts[1], owner[parts[2]]
            }'
}

{ includes && uses; } | tsort
