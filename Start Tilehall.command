#!/bin/sh
# Double-click this on a Mac.
exec /bin/sh "$(dirname "$0")/Start Tilehall.sh" "$@"
