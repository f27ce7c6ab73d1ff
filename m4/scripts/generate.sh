#!/bin/sh
# Usage: generate.sh BUILD SELECTOR MANIFEST...
#        generate.sh --list SELECTOR MANIFEST...
#
# Writes the headers, tables, units and make plan of the manifests' families under BUILD. Files
# whose text is unchanged keep their dates. After an error nothing is written. With --list it only
# prints the names of the selected variants.
# M4 names the m4 to run. DC_MAX_VARIANTS limits the variants of a family, and DC_BATCH_SIZE those
# of a batch; without it, the size of a batch follows from the number of cores. If DC_CANDIDATE
# names a combination of values, the family has that one variant.
set -eu
export LC_ALL=C

here=$(dirname "$0")
build=$1
selector=$2
shift 2

max_variants=${DC_MAX_VARIANTS:-100000}
for setting in "DC_MAX_VARIANTS=$max_variants" "DC_BATCH_SIZE=${DC_BATCH_SIZE:-1}"; do
    case ${setting#*=} in
    0* | *[!0-9]* | ??????????*)
        echo "$setting is not a count; write one from 1 to 999999999" >&2
        exit 1
        ;;
    esac
done

action=_dc_generate
[ "$build" != --list ] || action=_dc_list

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

# m4 cannot escape its quote marks, so quote marks in users' text pass through m4 as the bytes 1 and
# 2. lines.awk uses the bytes 3 to 6 in the same way. Plain text has none of these bytes:
# mark_binary replaces any in the input with a byte that reader.m4 refuses.
mark_binary() { tr '\000-\006\t' '\177\177\177\177\177\177\177 '; }
show_marks() { tr '\001-\006' '\140\047,()/'; }

# Turns each line of standard input into a call of the macro $1, with the line as quoted text.
as_calls() { tr '\140\047' '\001\002' | sed "s/.*/$1(\`&')/"; }

{
    for manifest; do
        [ -f "$manifest" ] || {
            echo "$manifest: error: there is no such manifest; check DC_MANIFESTS" >&2
            exit 1
        }
        printf '%s\n' "$manifest" | as_calls _dc_begin_manifest
        mark_binary <"$manifest" | DC_MANIFEST=$manifest awk -f "$here/lines.awk" |
            as_calls _dc_read_line
        printf '\n_dc_end_manifest\n'
    done
    printf '%s\n' "$selector" | mark_binary | as_calls "$action"
} >"$work/input"

command -v "${M4:-m4}" >/dev/null || {
    echo "Diecast needs GNU m4, and there is no ${M4:-m4}; install the package m4, or set M4" >&2
    exit 1
}

status=0
DC_SCRIPTS=$here "${M4:-m4}" -P -E -H 131071 -D _dc_candidate="${DC_CANDIDATE:-}" \
    -D _dc_max_variants="$max_variants" -D _dc_chosen_batch_size="${DC_BATCH_SIZE:-}" \
    -D _dc_cores="$(OMP_NUM_THREADS='' OMP_THREAD_LIMIT='' nproc)" \
    "$here/../generator/diecast.m4" "$work/input" >"$work/output" 2>"$work/errors" \
    3>"$work/family" || status=$?
show_marks <"$work/errors" >&2
[ "$status" -eq 0 ] || exit 1

if [ "$build" = --list ]; then
    cat "$work/output"
    exit
fi

# Another make may be at work in the same folder. After it, this run finds every file up to date. On
# a file system without locks, the run goes on regardless.
mkdir -p "$build/dc"
exec 9>>"$build/dc/generate.lock"
flock 9 2>/dev/null || :

# The plan is renamed into place last, and split.awk removes the old one before it changes any other
# file. So if plan.mk exists, every other generated file matches it.
show_marks <"$work/output" >"$work/files"
BUILD=$build awk -f "$here/split.awk" "$work/files"
touch "$build/dc/generated"
mv "$build/dc/plan.new" "$build/dc/plan.mk"
