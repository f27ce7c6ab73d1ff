#!/bin/sh
# Usage: resources.sh ARCHS NVCC-COMMAND...
#
# Compiles an image's source for each of the blank-separated architectures, and prints a line for
# each kernel: symbol, architecture, registers, shared bytes, spilled bytes, code bytes, and a hash
# of the code. report.awk reads these.
set -eu
export LC_ALL=C

archs=$1
shift

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

for arch in $archs; do
    "$@" -cubin -arch="sm_$arch" -Xptxas -v --keep --keep-dir "$work" -o "$work/cubin" >"$work/log" 2>&1 || {
        cat "$work/log" >&2
        exit 1
    }
    awk -F "'" '
        function before(unit) {
            return match($0, "[0-9]+ " unit) ? substr($0, RSTART) + 0 : 0
        }
        /Compiling entry function/ { symbol = $2; spilled = 0 }
        symbol != "" && /spill stores/ { spilled += before("bytes spill stores") }
        symbol != "" && /Used [0-9]+ registers/ {
            print symbol, before("registers"), before("bytes smem"), spilled
            symbol = ""
        }' "$work/log" >"$work/usage"
    "${READELF:-readelf}" -SW "$work/cubin" >"$work/sections" 2>/dev/null

    # The kernel of an ENTRY goes by the variant's symbol, and the source's others are left out.
    sed -n 's/.* dc_entry_[0-9]*_of_\([^ ]*\) = \(.*\);/\2 \1/p' "$work"/*.ptx >"$work/entries"
    [ -s "$work/entries" ] || awk '{ print $1, $1 }' "$work/usage" >"$work/entries"
    sort -o "$work/entries" "$work/entries"
    sort "$work/usage" | join "$work/entries" - >"$work/kernels"

    while read -r symbol name usage; do
        size=$(sed -n "s/.* \.text\.$symbol  *PROGBITS  *[^ ]* [^ ]* \([^ ]*\) .*/\1/p" \
            "$work/sections")
        # Constants that do not fit an instruction are in a section of their own.
        hash=$("${READELF:-readelf}" -x ".text.$symbol" -x ".nv.constant2.$symbol" "$work/cubin" \
            2>/dev/null | grep '^  0x' | sha256sum)
        echo "$name $arch $usage $((0x$size)) ${hash%% *}"
    done <"$work/kernels"
done
