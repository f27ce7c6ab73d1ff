#!/bin/sh
# Usage: facts.sh TARGET OBJECT-LIST OUTPUT
#
# Writes OUTPUT.txt, with what the harness needs to know in order to tune a family, and OUTPUT.d,
# the dependency file of TARGET. Each line starts with the kind of its fact:
#
#   digest HASH                 of the family's sources, and of the tools and flags in DC_CODE_FLAGS
#   folder PATH                 where make runs
#   source PATH                 one for each of those sources, and for the manifest
#   wisdom PATH                 DC_WISDOM, the file in the manifest's WISDOM, if there is one
#   command TEXT                DC_COMMAND, which builds a candidate; see candidate.sh
#   uncompiled VARIANT MESSAGE  one for each variant that lenient.sh has left without code
#
# The environment also has what includes.awk needs.
set -eu
export LC_ALL=C
here=$(dirname "$0")

awk -f "$here/includes.awk" >"$3.sources"
DC_CODE_FLAGS="$DC_CODE_FLAGS $(grep -vc '^?' "$3.sources")" # since a new file may be empty
sed '1d; /^?/d' "$3.sources" |
    DC_DIGEST=$3.digest awk -f "$here/sources.awk" -f "$here/digest.awk"
{
    printf 'digest %s\nfolder %s\ncommand %s\n' "$(cat "$3.digest")" "$PWD" "$DC_COMMAND"
    [ -z "$DC_WISDOM" ] || printf 'wisdom %s\n' "$DC_WISDOM"
    sed '/^?/d; s/^/source /' "$3.sources"
    sh "$here/uncompiled.sh" "$2"
} >"$3.txt"
DC_TARGET=$1 awk -f "$here/prerequisites.awk" "$3.sources" >"$3.d"
rm "$3.sources" "$3.digest"
