#!/bin/sh
# Usage: cache.sh shared|wolfram|tuner STAGE [VARIABLE=VALUE...]
#
# Builds a family that was given as text, for the bindings. The folder STAGE has the files manifest
# and source, and may have a folder named files with whatever else they refer to. The variables are
# make's. Prints the path of libNAME.so, of NAME.wl, or of dc-harness. Any number of these may run
# at once.
#
# The cache has a folder for each toolkit and set of tools. That holds a copy of the toolkit, its
# compiled runtime, and a project for each text. Make runs every time, since only it knows what a
# project reads from outside.
set -eu
export LC_ALL=C
unset CDPATH MAKEFLAGS GNUMAKEFLAGS MFLAGS MAKELEVEL MAKEFILES VARIANTS SANITIZE

root=$(cd "$(dirname "$0")/../../.." && pwd)
product=$1
stage=$2
shift 2
variables="VARIANTS BACKENDS ARCHS CC CPPFLAGS CFLAGS LDFLAGS NVCC NVCCFLAGS M4 DC_CPUFLAGS \
DC_OPENMP DC_LIBS DC_MAX_VARIANTS DC_BATCH_SIZE DC_WOLFRAM_INCLUDE"
parts=$(cat "$root/m4/toolkit.txt")

fail() {
    printf '%s\n' "$1" >&2
    exit 1
}

digest() { sha256sum | cut -c 1-24; }

# list_contents FOLDER PATH...
list_contents() (
    cd "$1" && shift && find -L "$@" -type f -print0 | sort -z | xargs -0 sha256sum
)

# A folder of the cache is used only while its files match the checksums in FOLDER.seal. Cleaners of
# old files, full disks and crashes all leave folders that do not.
checksums() (cd "$1" && find . -type f -print0 | sort -z | xargs -0r cksum)
seal() { checksums "$1" >"$1.seal"; }
is_intact() { [ -d "$1" ] && [ -f "$1.seal" ] && [ "$(checksums "$1")" = "$(cat "$1.seal")" ]; }

# Make would expand a $, so it is doubled.
for assignment; do
    case ${assignment%%=*} in *[!A-Z4_]*) false ;; *) printf ' %s ' "$variables" ;; esac |
        grep -q " ${assignment%%=*} " ||
        fail "${assignment%%=*} is not a setting; the settings are $variables"
    shift
    set -- "$@" "$(printf '%s\n' "$assignment" | sed 's/\$/$$/g')"
done

compiler=$(printf '%s\n' "CC=${CC:-cc}" "$@" | sed -n 's/^CC= *\([^ ]*\).*/\1/p' | tail -n 1)
for tool in make flock awk sha256sum objcopy "$compiler"; do
    command -v "$tool" >/dev/null || fail "a build needs $tool; install it"
done

cache=${DIECAST_CACHE:-${XDG_CACHE_HOME:-${HOME:-}/.cache}/diecast/builds}
work=$(mkdir -p -- "$cache" 2>/dev/null && cd -- "$cache" && mktemp -d "$PWD/new.XXXXXX" 2>&1) ||
    fail "$cache cannot hold the cache of builds; set DIECAST_CACHE to a writable folder"
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

# shellcheck disable=SC2086 # parts and variables are lists, and CC may be several words.
tools=${work%/*}/$({
    list_contents "$root" $parts
    printf '%s\n' "$@" | grep -v '^VARIANTS=' || :
    for name in $variables CUDA_HOME CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH \
        NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN; do
        printenv "$name" || echo "no $name"
    done
    ${CC:-cc} --version || :
    command -v nvcc || :
    nvidia-smi --query-gpu=compute_cap --format=csv,noheader || :
} 2>/dev/null | digest)

# Descriptor 8 locks the toolkit and the runtime, and 9 the project.
mkdir -p "$tools"
exec 8>>"$tools/lock"
flock 8
if ! is_intact "$tools/toolkit"; then
    rm -rf "$tools/toolkit"
    for part in $parts; do
        mkdir -p "$tools/toolkit/$part"
        cp -RLT "$root/$part" "$tools/toolkit/$part"
    done
    seal "$tools/toolkit"
fi
flock -u 8

# If there is no FAMILY to be found, the generator says so.
name=$(awk -f "$root/m4/scripts/lines.awk" "$stage/manifest" | tr -d ' \t\n' |
    sed -n 's/^FAMILY([^,()]*,\([^,()]*\)).*/\1/p')
case /$name/ in
//?* | */../*) fail "manifest.m4: error: the source cannot be $name; write a plain name" ;;
esac
mkdir "$work/project"
[ ! -d "$stage/files" ] || cp -RT "$stage/files" "$work/project"
for taken in manifest.m4 build "$name"; do
    [ -z "$taken" ] || [ ! -e "$work/project/$taken" ] ||
        fail "the name $taken is taken; give that file another"
done
cp "$stage/manifest" "$work/project/manifest.m4"
[ -z "$name" ] || install -D -m 644 "$stage/source" "$work/project/$name"

project=$tools/$({ list_contents "$work/project" . && printf '%s\n' "$@"; } | digest)
exec 9>>"$project.lock"
flock 9
if ! is_intact "$project"; then
    rm -rf "$project"
    mkdir -p "$work/project/build/dc"
    flock 8
    ! is_intact "$tools/runtime" || cp -aT "$tools/runtime" "$work/project/build/dc/diecast"
    flock -u 8
    mv -T "$work/project" "$project"
fi

# A compiler cache's daemon must not inherit the locks.
cd "$project"
status=0
make -s -j"$(OMP_NUM_THREADS='' nproc)" -Otarget -f ../toolkit/host/bindings/cache/cache.mk "$@" \
    "$product" >"$work/log" 2>&1 8>&- 9>&- || status=$?

# Warnings are kept until the next link, to be repeated when make has nothing to do.
[ "$status" -ne 0 ] || cat "$work/log" >>build/warnings
seal "$project"

# The caller sees neither make nor the project's folder.
if [ "$status" -ne 0 ]; then
    sed -e '/^make: \*\*\* \[.*\] Error [12]$/d' -e '/^make: \*\*\* Waiting for unfinished/d' \
        -e '/build\/dc\/plan.mk: No such file/d' \
        -e "s/paths start from the folder of the manifest/add it to the build's files/" \
        "$work/log" >&2
    exit 1
fi
cat build/warnings >&2

flock 8
if ! is_intact "$tools/runtime" ||
    { [ "$product" = tuner ] && [ ! -d "$tools/runtime/harness" ]; }; then
    rm -rf "$tools/runtime"
    cp -aT build/dc/diecast "$tools/runtime"
    seal "$tools/runtime"
fi
printf '%s/%s\n' "$project" "$(cat "build/$product.path")"
