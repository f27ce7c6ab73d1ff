#!/bin/bash
# Usage: race.sh
#
# Shows, for each bug of tests/harness/bugs, what a GPU does with it, which of compute-sanitizer's
# tools name it, and whether dc-check does on the CPU. docs/benchmarks.md has the method.
set -euo pipefail
export LC_ALL=C
unset MAKEFLAGS MAKELEVEL VARIANTS
root=$(cd "$(dirname "$0")/../.." && pwd)
command -v compute-sanitizer >/dev/null || {
    echo "race.sh: there is no compute-sanitizer; put the CUDA Toolkit's bin on PATH" >&2
    exit 1
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$root"/tests/harness/bugs/* "$root/bench/sanitizer/app.c" .
# shellcheck disable=SC2016 # these are make's variables
printf '%s\n' 'DC_MANIFESTS := bugs.m4' "include $root/m4/diecast.mk" \
    'app: app.c $(DC_REFERENCE_ARCHIVES) $(DC_ARCHIVES)' \
    '	$(CC) $(DC_CFLAGS) -o $@ $< $(DC_REFERENCE_ARCHIVES) $(DC_LDLIBS)' >GNUmakefile
make -s -j"$(nproc)" BACKENDS=cpu BUILD=cpu dc-check >check.log 2>&1 || :

# Each job becomes a kernel of its own, as it would be in a real program.
mapfile -t names < <(sed -n 's/^ *X(\([a-z_]*\),.*/\1/p' jobs.h)
planted=$(grep -c '^ *X(.*[^"]")' jobs.h)
echo "AXIS(only, 0..$((${#names[@]} - 1)))" >>bugs.m4
sed -i 's/switch (job)/switch (ONLY)/' bugs.cu
make -s -j"$(nproc)" BACKENDS=cuda NVCCFLAGS='-lineinfo -w' app

tools=("memcheck --padding 256" racecheck initcheck synccheck)
if compute-sanitizer --help | grep -q initcheck-address-space; then
    tools[2]="initcheck --initcheck-address-space all"
fi

# run_jobs WAY END LOG [COMMAND...]: runs the jobs below END, with a new process after each that
# faults or hangs.
run_jobs() {
    local next=0 last
    while ((next < $2)); do
        { "${@:4}" ./app "$1" "$next" "$2" || :; } >>"$3" 2>&1
        last=$(sed -n 's/^job //p' "$3" | tail -n 1)
        ((${last:--1} >= next)) || { tail "$3" >&2 && return 1; }
        next=$((last + 1))
    done
}

for way in "buggy $planted" "sound ${#names[@]}"; do
    # shellcheck disable=SC2086 # a way has its end, and a tool has options
    for tool in none "${tools[@]}"; do
        command="compute-sanitizer --report-api-errors no --print-limit 0 --show-backtrace no --tool $tool"
        [ "$tool" != none ] || command=""
        run_jobs $way "${way% *}.${tool%% *}" $command &
    done
done
for process in $(jobs -p); do wait "$process"; done

# result WAY JOB
result() { awk -v job="$2" '$1 == "job" { is = $2 == job } is && $1 == "result" { found = $2 }
    END { print found ? found : "hangs" }' "$1.none"; }

# reporters WAY JOB: the tools that report anything, even a warning, with the place of an access.
reporters() {
    awk -v job="$2" '$1 == "job" { is = $2 == job } FNR == 1 && $1 != "job" { is = 0 }
        is && /^=+ .* at .*0x/ && !seen[FILENAME]++ { printf "%s ", substr(FILENAME, 7) }' "$1".*check
}

printf '%-22s %-7s %-9s %s\n' bug GPU dc-check compute-sanitizer
for ((job = 0; job < planted; job++)); do
    verdict=-
    ! grep -q "^FAILED bugs: buggy .* case ${names[job]},.* thread [0-9]" check.log || verdict="names it"
    printf '%-22s %-7s %-9s %s\n' "${names[job]}" "$(result buggy $job)" "$verdict" "$(reporters buggy $job)"
done | tee rows
echo "Of $planted bugs, dc-check names $(grep -c 'names it' rows) and compute-sanitizer" \
    "$(grep -Ec ' (mem|race|init|sync)check' rows); the GPU's answer is right for $(grep -c ' right ' rows)."
echo "Of ${#names[@]} sound kernels, the GPU's answer is right for $(grep -c '^result right' sound.none)," \
    "and dc-check fails $(grep -c '^FAILED bugs: sound' check.log). compute-sanitizer reports these:"
for job in "${!names[@]}"; do
    reporters sound "$job" | sed "s/^/  ${names[job]}: /; s/\$/\n/"
done
