#!/bin/sh
# Usage: blame.sh FAMILY BATCH-FILE ERRORS NVCC-COMMAND...
#
# After a batch has failed to compile, finds out why: compiles its variants one at a time, and
# names the first that fails. If none does, the fault is in sharing a compiler run.
# If DC_BLAMES_ALL is set, it names every one that fails.
# The file ERRORS has what nvcc said of the batch. The environment is as for guards.awk.
set -eu

here=$(dirname "$0")
family=$1
batch=$2
errors=$3
shift 3

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

sed -n 's/^#include "\(.*\)" ..\(.*\)..$/\1\2/p' "$batch" >"$work/variants"
has_blamed=
while read -r unit variant <&3; do
    "$@" -MMD -MF "$work/all.d" -o "$work/image" "${batch%/*}/$unit" 2>"$work/errors" || {
        cat "$work/errors" >&2
        DC_FAMILY=$family awk -f "$here/hints.awk" "$work/errors"
        echo "$family: the variant $variant failed to compile for cuda" >&2
        [ -n "${DC_BLAMES_ALL:-}" ] || exit 1
        has_blamed=yes
        continue
    }
    awk -f "$here/dependencies.awk" "$work/all.d" |
        awk -f "$here/sources.awk" -f "$here/guards.awk"
done 3<"$work/variants"
[ -z "$has_blamed" ] || exit 1

cat "$errors" >&2
echo "$family: these variants compile alone, but not together; name in BATCH each symbol that" \
    "the source defines at file scope, or move those that do not vary to a header with an" \
    "include guard" >&2
exit 1
