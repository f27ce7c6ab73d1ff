#!/bin/sh
# Usage: lenient.sh TARGET TEMPORARY VARIANT RECIPE STUB-RECIPE
#
# Runs a recipe that compiles a variant, for dc-tune, which must go on without any that fails. If
# the compiler refuses the variant, STUB-RECIPE writes TEMPORARY with the symbols of its code but
# without the code, and that becomes TARGET. VARIANT is empty for a batch, which is instead compiled
# again without the variants that blame.sh names. Either way the dependency file lists what is
# missing, and has the next make try again.
set -u
log=$2.log

status=0
DC_BLAMES_ALL=yes sh -c "$4" 2>"$log" || status=$?
cat "$log" >&2
refused=$(sed -n 's/^[^ ]*: the variant \([^ ]*\) failed to compile for .*/\1/p' "$log")
if [ "$status" -eq 0 ] || [ -z "$refused" ]; then
    rm "$log"
    exit "$status"
fi

if [ -n "$3" ]; then
    echo "$1: dc_force" >"$1.d" && sh -c "$5" && mv -f "$2" "$1" || exit 1
else
    DC_WITHOUT=$(echo "$refused" | tr + _ | sed 's/^/-DDC_WITHOUT_/') sh -c "$4" || exit 1
fi
echo "$1: dc_force" >>"$1.d"
for variant in $refused; do
    awk -v last="the variant $variant failed" '
        { said = said $0 "\n" }
        index($0, last) { printf "%s", said; exit }
        / failed to compile for / { said = "" }' "$log" |
        awk -f "$(dirname "$0")/first_error.awk" |
        sed "s/^/# uncompiled $variant it did not compile: /"
done >>"$1.d"
rm -f "$2".*
