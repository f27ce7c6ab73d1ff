#!/bin/sh
# Usage: deps.sh [mpi] [check] [check-python] [check-frameworks] [format] [lint]
#
# Installs, with apt, those of the project's packages that are missing, and the tools of the named
# goals. nvcc is optional, and is left to the user.
set -eu

goals=$*
missing=""

need_program() {
    command -v "$1" >/dev/null || missing="$missing $2"
}

# need_library HEADER LIBRARY PACKAGE
need_library() {
    # shellcheck disable=SC2086 # CC may be several words, such as "ccache gcc".
    printf '#include <%s>\nint main(void) { return 0; }\n' "$1" |
        ${CC:-cc} -x c -o "$probe" - "$2" 2>/dev/null || missing="$missing $3"
}

probe=$(mktemp)
trap 'rm -f "$probe"' EXIT

need_program m4 m4
need_program pkg-config pkg-config
need_program objcopy binutils
need_library stdio.h -lm libc6-dev
need_library check.h -lm check
need_library fftw3.h -lfftw3 libfftw3-dev
need_library png.h -lpng libpng-dev
pkg-config --exists hdf5 2>/dev/null || need_library hdf5.h -lhdf5 libhdf5-dev
# GCC brings its own OpenMP; Clang's is a package.
if ${CC:-cc} --version | grep -q clang; then
    need_library omp.h -fopenmp libomp-dev
fi
has_goal() { case " $goals " in *" $1 "*) ;; *) false ;; esac }
# The linters read the tests, and so the headers that the tests include.
if has_goal check || has_goal lint; then
    need_library mpfr.h -lmpfr libmpfr-dev
fi
if has_goal mpi || has_goal check || has_goal lint; then
    need_program "${MPICC:-mpicc}" libopenmpi-dev
    need_program mpirun openmpi-bin
fi
if has_goal check; then
    need_program c++ g++
    need_program ccache ccache
    need_program cmake cmake
    need_program flock util-linux
    need_program git git
    need_program jq jq
    need_program script bsdutils
fi
if has_goal check-frameworks; then
    need_program c++ g++
    need_program clangd clangd
    need_program cmake cmake
    need_program ninja ninja-build
fi
if has_goal check-python || has_goal check-frameworks; then
    need_program ccache ccache
    need_program git git
    need_program flock util-linux
fi
if has_goal check-python || has_goal check-frameworks || has_goal format || has_goal lint; then
    ${PYTHON:-python3} -c 'import ensurepip' 2>/dev/null || missing="$missing python3-venv"
fi
if has_goal format || has_goal lint; then
    need_program clang-format clang-format
fi
if has_goal lint; then
    need_program clang-tidy clang-tidy
    need_program shellcheck shellcheck
    printf '#include <omp.h>\n' | clang -fopenmp -fsyntax-only -x c - 2>/dev/null ||
        missing="$missing clang libomp-dev"
fi

[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "deps: there is no apt-get here; install your system's packages for:$missing" >&2
    exit 1
fi
as_root=""
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "deps: there is no sudo here; as root, run: apt-get install$missing" >&2
        exit 1
    fi
    as_root=sudo
fi

echo "deps: installing$missing"
# One broken package source must not stop the others from being used.
$as_root apt-get update -qq || true
# shellcheck disable=SC2086 # missing is a list.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
