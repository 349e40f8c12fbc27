#!/bin/sh
# Double-click this on Linux, or right-click it and choose "Run as a Program".
case "$0" in */*) cd "${0%/*}" || exit 1 ;; esac

# A file manager gives a program no window, and messages need one.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$TILEHALL_HAS_WINDOW" ]; then
  export TILEHALL_HAS_WINDOW=1
  for terminal in "gnome-terminal --" "konsole -e" "xfce4-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal /bin/sh "$PWD/Start Tilehall.sh" "$@"
  done
fi

has_python() {
  # A Mac's own python3 is too old, and running it only offers to install programmers' tools.
  [ -d /System/Library ] && [ "$(command -v "$1")" = /usr/bin/python3 ] && return 1
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

start() {
  if [ -x program/bin/python3 ]; then
    program/bin/python3 -I -m tilehall serve --open "$@"
    return
  fi
  # 3.13 is the one that people are told to install when another will not do.
  for python in python3.13 python3 python3.14 python3.12 python3.11; do
    if has_python "$python"; then
      "$python" run.py --open "$@"
      return
    fi
  done
  echo "Tilehall needs Python 3.11 or newer, which is free."
  if [ -d /System/Library ]; then
    echo 'Get Python 3.13 from https://www.python.org/downloads/macos/ and choose the "macOS installer".'
  else
    echo "Install the packages python3 and python3-venv with your system's software manager."
  fi
  echo "Then double-click Start Tilehall again."
  return 1
}

trap : INT # Ctrl+C is Tilehall's to handle.
start "$@" && exit 0
if [ -t 0 ]; then
  echo "Press Enter to close this window."
  read -r _
fi
exit 1
