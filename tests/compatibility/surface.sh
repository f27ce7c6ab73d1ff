#!/bin/bash
# Usage: surface.sh BUILD
#
# Prints the public names, as they are in the tree and in the build. The suite "surface" compares
# them with surface.txt. Run it in the top folder, after make all.
set -euo pipefail
export LC_ALL=C
build=$1

section() {
    printf '\n## %s\n' "$1"
    tr -s '[:space:]' ' ' | fold -s -w 100 | sed 's/^ //; s/ $//'
    echo
}

without_comments() { sed -z 's/\\\n//g' "$1" | cc -w -fpreprocessed -E -P -; }
exports() { nm -D --defined-only "$build/lib/$1" | cut -d' ' -f3 | sort; }
words() { grep -ohwE "$@" | sort -u; }

# These two print the code of the files in some folders, without its comments.
c_code() {
    find "$@" -name '*.[ch]' -exec sed -z 's/\\\n//g' {} + | cc -w -fpreprocessed -dD -E -P -
}
script_code() {
    find "$@" -type f \( -name '*.m4' -o -name '*.mk' -o -name '*.sh' \) -exec cat {} + |
        sed -E 's/(^|[[:blank:]])#+( .*|$)//; s|/\* .*||; s|^ \* .*||'
}
without_strings() { sed -E 's/"([^"\\]|\\.)*"//g'; }

sed -n "s/^_dc_statement(.\([^']*\).*/\1/p" m4/generator/*.m4 | sort | section "Manifest statements"

# A name that the manual does not give is private.
in_manual() {
    comm -12 - <(find docs -maxdepth 1 -name '*.md' ! -name architecture.md ! -name development.md \
        -exec cat {} + | words '(DC|dc)_[A-Za-z0-9_]+')
}
toolkit_code() {
    c_code host/include kernels/include | without_strings
    script_code m4/diecast.mk m4/make m4/generator
}
toolkit_code | words '(DC|dc)_[A-Za-z0-9_]+' | in_manual |
    section "Names in the manual: C, kernels and make"

# Another macro may still use one that has been deleted, so these count only by their definitions.
toolkit_code | sed -nE 's/^#define (\w+).*/\1/p' | sort -u | in_manual |
    section "Those of them that are macros"

cc -E -P -Ihost/include host/include/diecast/operations.h | grep -oE 'dc_op_[a-z0-9_]+_for_' |
    sed 's/^dc_op_//; s/_for_$//' | grep -v '^dc_' | sort -u | section "Operations"

for header in host/include/diecast.h host/include/diecast/description.h host/fvr/include/fvr.h; do
    without_comments "$header" | grep -v '^#' | section "Declarations of ${header##*/}"
done
without_comments "$build/include/fourier.h" | sed -n '/^DC_BEGIN/,$p' | grep -v '^#' |
    section "Declarations of fourier.h, a generated header"

for library in libdiecast.so.1 libfourier.so libfvr.so.1; do
    exports $library | section "Exports of $library"
done

env -i PATH="$PATH" make -f m4/diecast.mk -pn dc-list DC_MANIFESTS=docs/examples/blend/blend.m4 |
    sed -n 's/^\(DC_[A-Z_]*\) :*=.*/\1/p; s/^\(dc-[a-z-]*\):.*/\1/p' | sort -u |
    section "What diecast.mk defines"
{
    c_code host && script_code host m4
    grep -h 'environ' host/bindings/diecast/*.py
} | words 'DIECAST_[A-Z]+' | grep -vx DIECAST_H | section "Environment"
"$build/bin/fvr" --help | grep -oE -e '--[a-z]+' | sort -u | section "Options of fvr"
grep -oE '"[a-z]+", (required|no)_argument' host/harness/options.c | sed 's/"/--/; s/".*//' |
    section "Options of dc-harness"
sed -nE 's/^#define (fvr_\w+).*/\1/p' host/fvr/include/fvr.h | section "Macros of fvr.h"
c_code kernels/include | sed -nE 's/^#define DC_BITS_OF_(\w+).*/\1/p' | in_manual |
    section "Words that a primitive takes"
grep -E '^function\(diecast_|cmake_parse_arguments' m4/cmake/DiecastConfig.cmake | section "CMake"
sed -n 's/^\([A-Za-z$]*\)::usage.*/\1/p' host/bindings/wolfram/Diecast.wl | section "Wolfram"
