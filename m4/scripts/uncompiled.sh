#!/bin/sh
# Usage: uncompiled.sh OBJECT-LIST
#
# Prints "uncompiled VARIANT MESSAGE" for each variant that lenient.sh has left without code in one
# of the objects that the file lists.
tr ' ' '\n' <"$1" | sed 's/$/.d/' | xargs -d '\n' grep -hs '^# uncompiled ' | cut -c 3-
