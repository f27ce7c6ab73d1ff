#!/bin/bash
# Usage: race.sh FOLDER [STEP...]
#
# Measures the tuner on stencil.m4; docs/benchmarks.md has the method. Each search leaves its
# winners in FOLDER, so the steps may be run at different times. They are, in their default order:
#
#   short     tunes with a budget of BUDGET candidates for each shape, from an empty build folder
#   best      times stencil_best with those winners
#   long      tunes with ten times that budget, and another seed
#   peer      has Kernel Tuner search with the short budget and STRATEGY, if PYTHON has it
#   compare   times all those winners in alternation
#   harness   measures what a losing variant costs dc-tune, compiling aside
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
mkdir -p "$1"
kept=$(realpath "$1")
shift
budget=${BUDGET:-100}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset MAKEFLAGS VARIANTS

enter_project() {
    mkdir "$work/$1" && cd "$work/$1"
    cp "$root"/bench/tuning/{stencil.m4,stencil.cu,reference.c} .
    : >stencil.wisdom
}

build() { make -s -j"$(nproc)" -f "$root/m4/diecast.mk" DC_MANIFESTS=stencil.m4 "$@"; }

# timed LABEL COMMAND...
timed() {
    local start=$EPOCHREALTIME
    "${@:2}"
    awk -v label="$1" "BEGIN { printf \"%s took %.1f s\\n\", label, $EPOCHREALTIME - $start }" >&2
}

# search NAME BUDGET SEED
search() {
    enter_project "$1"
    timed "The $1 search, with $2 candidates for each shape," \
        build dc-tune DC_BUDGET="$2" DC_SEED="$3" DIECAST_WISDOM=stencil.wisdom >"$kept/$1.log"
    cp stencil.wisdom "$kept/$1.wisdom"
    grep '^On \|: tried [0-9]*;' "$kept/$1.log"
    awk '$1 == "stencil" { print $2, $3 }' stencil.wisdom >"$kept/$1.winners"
}

step_short() { search "short${SEED:-}" "$budget" "${SEED:-1}"; }
step_long() { search long $((10 * budget)) 100; }

step_best() {
    enter_project best
    cp "$kept/short.wisdom" stencil.wisdom
    build build/lib/lib{stencil,diecast}.a
    "${CC:-cc}" -O2 -fopenmp -Ibuild/include -I"$root/host/include" -o best \
        "$root/bench/tuning/best.c" build/lib/lib{stencil,diecast}.a -ldl -lm
    DIECAST_WISDOM=/dev/null ./best
}

step_peer() {
    local strategy=${STRATEGY:-adaptive_tabu_greywolf}
    "${PYTHON:-python3}" -c 'import kernel_tuner' || return 0
    enter_project peer
    CUPY_CACHE_DIR=$PWD timed "Kernel Tuner's $strategy, with $budget candidates for each shape," \
        "${PYTHON:-python3}" "$root/bench/peers/tuner.py" "$budget" "$strategy" |
        grep --line-buffered '^block_x' >"$kept/$strategy.winners"
}

# A row of wisdom puts a combination in the table, whatever its other fields say.
step_compare() {
    enter_project compare
    awk 'BEGIN { print "diecast wisdom 2" } { print "stencil", $0, "1 1 - - -" }' \
        "$kept"/*.winners >stencil.wisdom
    build dc-bench >"$kept/compare.log"
    awk -F '"' '
        FILENAME ~ /json$/ && match($0, /"seconds": [^,]*/) {
            seconds[$8, $12] = substr($0, RSTART + 11, RLENGTH - 11)
            next
        }
        FILENAME !~ /json$/ {
            split($0, words, " ")
            search = FILENAME
            gsub(/.*\/|\.winners/, "", search)
            printf "%-8s %-24s %8.2f us  %s\n", words[2], search,
                1e6 * seconds[words[1], words[2]], words[1]
        }' build/bench.json "$kept"/*.winners | sort
}

# Two runs differ only in how many variants lose.
step_harness() {
    local few=block_x32+block_y8+tile_x4+strided0+padded0+occupancy0 counts=() seconds=() start
    enter_project harness
    sed -i 's/^SEARCH/TUNE/' stencil.m4
    for variants in "$few" "$few,${few/block_x32+/}"; do
        build build/bin/dc-harness VARIANTS="$variants"
        counts+=("$(build dc-list VARIANTS="$variants" | wc -l)")
        start=$EPOCHREALTIME
        DIECAST_WISDOM=wisdom build/bin/dc-harness tune --cases=square --retune >/dev/null
        seconds+=("($EPOCHREALTIME - $start)")
    done
    awk "BEGIN { printf \"%d variants took %.2f s and %d took %.2f s, so one more takes %.4f s\\n\",
        ${counts[0]}, ${seconds[0]}, ${counts[1]}, ${seconds[1]},
        (${seconds[1]} - ${seconds[0]}) / (${counts[1]} - ${counts[0]}) }"
}

[ $# -gt 0 ] || set -- short best long peer compare harness
for step; do
    ("step_$step")
done
