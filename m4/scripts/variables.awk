# Reads an object's debug information and then its symbols, as readelf prints them. Prints a line
# for each variable in the sections of dc_origin_0, 1 and 2, the origins first:
#
#   SECTION OFFSET BYTES NAME DIMENSION...
#
# The offset is in hexadecimal. diecast/generated/tracking.h has the numbers of the sections.

function entry_in(text) {
    gsub(/^.*<(0x)?|>.*$/, "", text)
    return text
}

function without_zeros(hex) {
    sub(/^0+/, "", hex)
    return hex
}

function dimensions_of(entry,    found, steps) {
    while ((entry = type[entry]) != "" && ++steps < 100)
        found = found dimensions[entry]
    return found
}

/^ *<[0-9]+><[0-9a-f]+>:/ {
    entry = entry_in($1)
    if (/DW_TAG_array_type/)
        array = entry
    goes_on = /DW_TAG_(variable|typedef|const_type|volatile_type|array_type)/
}
/ DW_AT_name/ { name[entry] = $NF }
/ DW_AT_type/ && goes_on { type[entry] = entry_in($NF) }
/ DW_AT_upper_bound/ { dimensions[array] = dimensions[array] " " ($NF + 1) }
/ DW_AT_count/ { dimensions[array] = dimensions[array] " " ($NF + 0) }
/ DW_AT_location.*DW_OP_addr: [0-9a-f]+\)$/ {
    sub(/\)/, "", $NF)
    variable[name[entry], without_zeros($NF)] = entry
}

$4 == "OBJECT" && $8 ~ /^dc_origin_[0-9]$/ {
    section[$7] = substr($8, length($8))
    print section[$7], $2, 0, "origin"
    next
}
$4 == "OBJECT" && $8 !~ /^[.*]/ { symbols[++count] = $0 }

END {
    for (i = 1; i <= count; i++) {
        $0 = symbols[i]
        sub(/\.[0-9]+$/, "", $8) # GCC has tile.0, and Clang kernel.tile
        sub(/^.*\./, "", $8)
        if ($7 in section)
            print section[$7], $2, $3, $8 dimensions_of(variable[$8, without_zeros($2)])
    }
}
