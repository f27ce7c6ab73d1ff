#!/bin/sh
# Runs the program that variants.awk describes on the file that generate.sh has opened as
# descriptor 3, and empties that file for the next family.
set -eu
for part in bounds conditions constants walk selection variants; do
    set -- "$@" -f "$DC_SCRIPTS/$part.awk"
done
awk "$@" </dev/fd/3
: >/dev/fd/3
