#!/bin/sh
# Usage: track.sh OBJECT SYMBOL, with READELF and OBJCOPY in the environment
#
# Finishes the tracked copy of a kernel. Its calls of the sanitizers' runtimes, and of the library
# functions that take pointers, go to the harness's dc_tracked_NAME instead. The list of its
# variables is embedded, and only SYMBOL stays global.
set -eu
export LC_ALL=C
trap 'rm -f "$1.symbols" "$1.variables"' EXIT

$READELF -sW "$1" >"$1.symbols"
renames=$(awk '
    $7 == "UND" && $8 ~ /^(__(tsan|ubsan_handle)_.*|mem(cpy|move|set)|(frexp|modf|remquo)f?)$/ {
        name = $8
        sub(/^__(tsan|ubsan_handle)_/, "", name)
        print "--redefine-sym=" $8 "=dc_tracked_" name
    }' "$1.symbols")

# Without the debug information, arrays are only known by their bytes.
{ $READELF --debug-dump=info "$1" 2>/dev/null || :; } |
    awk -f "$(dirname "$0")/variables.awk" - "$1.symbols" >"$1.variables"
printf '\0' >>"$1.variables"

# shellcheck disable=SC2086 # the renames are words
$OBJCOPY $renames --keep-global-symbol="$2" --update-section dc_variables="$1.variables" "$1"
