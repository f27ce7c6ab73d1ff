#!/bin/bash
# Usage: race.sh [CORES]...
#
# Times the build of 128 variants against C++ templates on so many cores, compares their machine
# code, and times the listing and the idle make of large families. docs/benchmarks.md has the
# method. It needs nvcc and cuobjdump, but no GPU. ARCH is the architecture; 90 by default.
set -euo pipefail
export LC_ALL=C
unset MAKEFLAGS MAKELEVEL VARIANTS

root=$(cd "$(dirname "$0")/../.." && pwd)
arch=${ARCH:-90}
for tool in nvcc cuobjdump; do
    command -v "$tool" >/dev/null || {
        echo "race.sh: there is no $tool; put the CUDA Toolkit's bin on PATH" >&2
        exit 1
    }
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# seconds COMMAND...: the median of three runs. Each starts without the folder "fresh".
seconds() {
    local TIMEFORMAT=%R
    for _ in 1 2 3; do
        rm -rf fresh && mkdir fresh
        { time "$@" >/dev/null 2>&3; } 3>&2 2>&1 || return
    done | sort -n | sed -n 2p
}

# report LABEL COMMAND...
report() {
    local taken
    taken=$(seconds "${@:2}")
    echo "$1: $taken s"
}

ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'; }

# A line for each kernel, in order of text: its instructions with their encodings.
machine_code() {
    cuobjdump -sass "$1" | awk '/Function :/ { print "" } /\/\* 0x/ { $1 = $1; printf "%s", $0 }' |
        grep . | sort
}

mapfile -t allowed < <(taskset -cp $$ | sed 's/.*: //' | tr , '\n' |
    awk -F- '{ for (cpu = $1; cpu <= $NF; cpu++) print cpu }')
diecast=(make -s -f "$root/m4/diecast.mk")
templates=(nvcc -gencode "arch=compute_$arch,code=[sm_$arch,compute_$arch]"
    "$root/bench/peers/templates.cu")

[ $# -gt 0 ] || set -- "${#allowed[@]}"
for cores; do
    if ! [[ $cores =~ ^[1-9][0-9]*$ ]] || [ "$cores" -gt "${#allowed[@]}" ]; then
        echo "race.sh: $cores is not a number of cores; give one from 1 to ${#allowed[@]}" >&2
        exit 1
    fi
    pin=(taskset -c "$(IFS=, && echo "${allowed[*]:0:cores}")")
    plain=$(seconds "${pin[@]}" "${templates[@]}" -c -o templates.o)
    split=$(seconds "${pin[@]}" "${templates[@]}" --split-compile "$cores" -c -o split.o)
    ours=$(seconds "${pin[@]}" "${diecast[@]}" -j"$cores" BACKENDS=cuda ARCHS="$arch" BUILD=fresh \
        DC_MANIFESTS="$root/bench/builds/smooth.m4" fresh/lib/libsmooth.a)
    echo "$cores cores: Diecast $ours s; templates $plain s ($(ratio "$plain" "$ours") times);" \
        "with --split-compile $split s ($(ratio "$split" "$ours") times)"
done

machine_code fresh/lib/libsmooth.a >ours.sass
machine_code templates.o >theirs.sass
same=$(comm -12 ours.sass theirs.sass | uniq | wc -l)
echo "kernels with the template's machine code: $same of $(wc -l <theirs.sass)"

runtime=$(seconds "${pin[@]}" "${diecast[@]}" -j"$cores" BACKENDS=cuda ARCHS="$arch" BUILD=fresh \
    DC_MANIFESTS="$root/bench/builds/smooth.m4" fresh/lib/libdiecast.a)
echo "the runtime, which a project builds once, on $cores cores: $runtime s"

echo >nothing.cu
start_up=$(seconds nvcc -arch="sm_$arch" -fatbin nothing.cu)
device_only=$(seconds "${templates[@]}" -fatbin -o templates.fatbin)
awk -v a="$start_up" -v b="$device_only" \
    'BEGIN { printf "nvcc takes %s s to start, and %.0f ms for each kernel\n", a, (b - a) / 0.128 }'

# family SIZE: a manifest of 100 * SIZE variants of an empty kernel.
family() {
    echo 'DC_KERNEL {}' >empty.cu
    echo "FAMILY(wide, empty.cu) AXIS(a, 1..100) TUNE(b, 1..$1) ARG(int, n) BLOCK(32) COVER(n)" \
        >wide.m4
}
for size in 100 1000; do
    family "$size"
    report "dc-list of ${size}00 variants" "${diecast[@]}" DC_MANIFESTS=wide.m4 dc-list
done

family 10
echo 'BATCH()' >>wide.m4
idle=("${diecast[@]}" "-j${#allowed[@]}" DC_MANIFESTS=wide.m4 "BACKENDS=cuda,cpu" ARCHS="$arch"
    build/lib/libwide.a)
"${idle[@]}"
report "make with nothing to do, 1000 variants in batches" "${idle[@]}"
family 10
"${idle[@]}"
report "the same without BATCH" "${idle[@]}"

[ "$same" -eq 128 ]
