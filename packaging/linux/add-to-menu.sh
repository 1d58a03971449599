#!/bin/sh
# Put Leafbench and its icon in this user's applications menu. Run it again if the folder moves.
set -eu
here=$(dirname "$(readlink -f "$0")")
share=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$share/applications" "$share/icons/hicolor/256x256/apps"
ln -sf "$here/leafbench.desktop" "$share/applications/"
ln -sf "$here/leafbench.png" "$share/icons/hicolor/256x256/apps/"
