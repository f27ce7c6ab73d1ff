#!/bin/sh
# Usage: summarize.sh LOGS SUITE...
#
# Adds up the counts in the logs that tests.mk keeps in the folder LOGS. Fails if a suite failed, or
# if no test ran.
set -eu

cd "$1"
shift

status=0
for suite; do
    cat "$suite.log"
done | awk '
    /^[0-9]+ passed, [0-9]+ failed, [0-9]+ skipped/ { passed += $1; failed += $3; skipped += $5 }
    END {
        printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
        exit passed == 0
    }' || status=1

for suite; do
    if [ -e "$suite.failed" ]; then
        echo "The suite $suite failed; its output is in $PWD/$suite.log" >&2
        status=1
    fi
done
exit $status
