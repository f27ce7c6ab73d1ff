#!/bin/sh
# Usage: record.sh TOOLKIT FOLDER
#
# Records what a release makes of the project FOLDER/every, where TOOLKIT is a checkout of that
# release: its shared library in FOLDER/built, and the wisdom that its dc-tune writes for the GPU
# and the CPU in FOLDER/every/every.wisdom. It needs an x86-64 machine with a GPU.
set -eu

ROOT=$(realpath "$1")
folder=$(realpath "$2")
export ROOT ARCHS=75 DIECAST_ISA=portable DIECAST_WISDOM=tuned
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$folder"/every/* "$work"
cd "$work"
: >every.wisdom

# One sibling of each answer is built at a time, so that the winners are known in advance.
tune() { DIECAST_BACKEND=$1 make -j "$(nproc)" dc-tune VARIANTS="plain:threads64,$2"; }
tune cuda f32+nonegate+wide,negate+other,f64+wide
tune cpu f32+nonegate+wide,negate+other,f64+library
cp tuned every.wisdom
cp tuned "$folder/every/every.wisdom"

make -j "$(nproc)" build/lib/libevery.so VARIANTS=narrow,f32+nonegate+wide,negate+other,f64+library
strip -o "$folder/built/libevery.so" build/lib/libevery.so
