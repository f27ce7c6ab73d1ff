#!/bin/bash
# Usage: race.sh [OTHER]
#
# Times the kernels of work.cu on the CPU, with and without tracking. OTHER is a checkout of another
# version, whose emulator is timed too. docs/benchmarks.md has the method.
set -euo pipefail
export LC_ALL=C
unset MAKEFLAGS MAKELEVEL VARIANTS
other=${1:+$(realpath "$1")}
cd "$(dirname "$0")"
root=$(realpath ../..)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# bench CHECKOUT NAME [VARIABLE=VALUE]...: prints "NAME VARIANT SECONDS" for each variant.
bench() {
    make -s -j"$(nproc)" -f "$1/m4/diecast.mk" DC_MANIFESTS=work.m4 BACKENDS=cpu BUILD="$work/$2" \
        "${@:3}" dc-bench | grep '^tracked ' || :
    sed -n "s/.*\"variant\": \"\([a-z]*\)\".*\"seconds\": \([^,]*\),.*/$2 \1 \2/p" "$work/$2/bench.json"
}

${CC:-cc} -c -I"$root/host/include" -iquote "$root/host/harness" -iquote "$root/host/runtime" \
    -o "$work/stopwatch.o" stopwatch.c
for _ in 1 2 3; do
    bench "$root" plain LDLIBS="$work/stopwatch.o -Wl,--wrap=track_job"
    [ -z "$other" ] || bench "$other" other
done | sort -k1,2 -k3g | awk '
    ++seen[$1, $2] == 2 { ms[$1, $2] = 1000 * $3; if ($1 == "plain") jobs[++count] = $2 }
    END {
        printf "%-10s %9s %10s %6s %9s %6s\n", "kernel", "plain ms", "tracked ms", "ratio", "other ms", "ratio"
        for (i = 1; i <= count; i++) {
            plain = ms["plain", jobs[i]]
            printf "%-10s %9.1f %10.1f %6.1f", jobs[i], plain, ms["tracked", jobs[i]], ms["tracked", jobs[i]] / plain
            if (("other", jobs[i]) in ms)
                printf " %9.1f %6.1f", ms["other", jobs[i]], ms["other", jobs[i]] / plain
            print ""
        }
        exit count == 0
    }'
