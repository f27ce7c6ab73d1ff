#!/bin/sh
# Usage: candidate.sh NAME BACKEND LIBRARY FOLDER MAKE-COMMAND...
#
# Builds one combination of a family's values into LIBRARY, for the tuner. It works in a folder of
# its own under FOLDER, and removes that. If the combination does not compile, it prints the first
# error and exits with status 3, or with 4 if the compiler was killed. Any other failure would be that
# of every combination.
set -u
export DC_CANDIDATE="$1"
backend=$2
library=$3
work=$4/candidate.$$
shift 4
unset MAKEFLAGS GNUMAKEFLAGS MFLAGS MAKELEVEL MAKEFILES

trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
if said=$("$@" BUILD="$work" BACKENDS="$backend" "$work/candidate.so" 2>&1); then
    mv "$work/candidate.so" "$library.$$" && mv "$library.$$" "$library"
    exit
fi
case $said in
*"No space left"* | *"sh: "[0-9l]*"not found"* | *"error: there is no "*) ;;
*Killed* | *"due to signal 9"*)
    echo "the compiler was killed, perhaps for want of memory; lower DC_JOBS"
    exit 4
    ;;
*" failed to compile for "* | *": error: "*)
    printf '%s\n' "$said" | awk -f "$(dirname "$0")/first_error.awk"
    exit 3
    ;;
esac
printf '%s\n' "$said"
exit 1
