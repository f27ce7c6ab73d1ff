#!/bin/sh
# Runs the program that variants.awk describes on the file DC_FAMILY_TEXT, and empties that file for
# the next family.
set -eu
for part in bounds conditions constants walk selection variants; do
    set -- "$@" -f "$DC_SCRIPTS/$part.awk"
done
awk "$@" <"$DC_FAMILY_TEXT"
: >"$DC_FAMILY_TEXT"
