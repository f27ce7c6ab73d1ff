#!/bin/sh
# Usage: overlay.sh OBJECT, with READELF and OBJCOPY in the environment
#
# On the CPU a __shared__ variable is thread-local, so every thread of a program would carry those
# of every variant. This moves them into the memory that m4/make/overlay.S defines: they become weak
# symbols with its names, and the linker is told to drop their section. Variables that do not fit
# there stay as they are.
set -eu
grep -q '\.tbss\.dc_shared' "$1" || exit 0

options=$(LC_ALL=C $READELF -SsW "$1" | awk '
    function number(hex,    value, i) {
        for (i = 1; i <= length(hex); i++)
            value = 16 * value + index("123456789abcdef", substr(hex, i, 1))
        return value
    }
    { gsub(/[][]/, " ") }
    $2 == ".tbss.dc_shared" && number($6) <= 49152 && $NF <= 1024 { section = $1 }
    section != "" && $4 == "TLS" && $7 == section {
        slot = number($2) / 64
        if (slot != int(slot) || slot >= 768 || taken[slot]++ || $8 !~ /^[A-Za-z0-9_.]+$/)
            is_odd = 1
        name = "dc_shared_at_" slot
        options = options " --redefine-sym=" $8 "=" name " --globalize-symbol=" name
    }
    END { print is_odd ? "" : options }')
[ -n "$options" ] || exit 0

# shellcheck disable=SC2086 # the options are words
$OBJCOPY $options "$1"
$OBJCOPY --wildcard --weaken-symbol='dc_shared_at_*' --set-section-flags .tbss.dc_shared=alloc,exclude "$1"
