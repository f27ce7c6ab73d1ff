#!/bin/sh
# The Wolfram packages that Diecast 0.1.0 built run the build cache by this path.
exec sh "$(dirname "$0")/../host/bindings/cache/cache.sh" "$@"
