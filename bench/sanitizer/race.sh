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

tools=("memcheck --padding 256" "racecheck --racecheck-report all" initcheck synccheck)
if compute-sanitizer --help | grep -q initcheck-address-space; then
    tools[2]="initcheck --initcheck-address-space all"
fi

# sanitize WAY JOB...: the tools that report anything, even a warning.
sanitize() {
    for tool in "${tools[@]}"; do
        # shellcheck disable=SC2086 # a tool has options
        timeout 60 compute-sanitizer --report-api-errors no --tool $tool ./app "$@" >"$1.$2.${tool%% *}" 2>&1 || :
        if grep -Eq 'SUMMARY: [1-9]' "$1.$2.${tool%% *}"; then
            printf '%s ' "${tool%% *}"
        elif ! grep -q 'SUMMARY: 0' "$1.$2.${tool%% *}"; then
            printf '(%s did not finish) ' "${tool%% *}"
        fi
    done
}

row() {
    printf '%-22s %-7s %-9s %s\n' "${names[$1]}" "$(timeout 20 ./app buggy "$1" || echo hangs)" \
        "$(grep -c "^FAILED bugs: buggy .* case ${names[$1]},.* thread [0-9]" check.log | sed 's/1/names it/; s/0/-/')" \
        "$(sanitize buggy "$1")" >"row.$1"
}

mapfile -t every < <(seq 0 $((${#names[@]} - 1)))
sanitize sound "${every[@]}" >alarms &
for ((job = 0; job < planted; job++)); do
    ((job < 9)) || wait -n # many more sanitizers at once crash as they start
    row "$job" &
done
wait

printf '%-22s %-7s %-9s %s\n' bug GPU dc-check compute-sanitizer
seq -f row.%g 0 $((planted - 1)) | xargs cat | tee rows
echo "Of $planted bugs, dc-check names $(grep -c 'names it' rows) and compute-sanitizer" \
    "$(grep -Ec ' (mem|race|init|sync)check' rows); the GPU's answer is right for $(grep -c ' right ' rows)."
echo "Of ${#names[@]} sound kernels, the GPU's answer is right for $(./app sound "${every[@]}" | grep -c right)," \
    "and dc-check fails $(grep -c '^FAILED bugs: sound' check.log). Tools that report some: $(cat alarms)"
grep -ho 'in [a-z]*\.h:[0-9]*' sound.0.* | sort -u | paste -sd ' ' || :
