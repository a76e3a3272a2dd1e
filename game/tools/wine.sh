#!/usr/bin/env bash
# Runs a Windows program under Wine, with Windows Python and the project's dependencies at hand:
#
#   game/tools/wine.sh python -m pytest tests/e2e
#   game/tools/wine.sh python -m game.tools.package dist
#
# The first run downloads them, from conda-forge and PyPI. With no arguments it does only that.
# They are kept in the folder that HINDSIGHT_WINE names, or else in .wine_cache in the project.
set -euo pipefail
project=$(cd "$(dirname "$0")/../.." && pwd)
folder=$(realpath -m "${HINDSIGHT_WINE:-$project/.wine_cache}")
windows_python=$folder/python

# No offers to install .NET or a browser, no menu entries, and no debugger that waits after a crash.
# Wine's own C runtime lacks functions that numpy needs.
export WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d;ucrtbase=n,b'
# Wine 8's XInput leaves a thread running when SDL unloads it, and that can crash the program.
WINEDLLOVERRIDES+=';xinput1_3,xinput1_4,xinput9_1_0=d'
export WINEDEBUG=${WINEDEBUG:--all}
export LC_ALL=C.UTF-8 # Wine reads file names in this encoding
# Python's compiled files are kept apart from Linux's. Without them, each start takes many seconds.
export PYTHONPYCACHEPREFIX=$folder/compiled
unset PYTHONDONTWRITEBYTECODE

need() {
    command -v "$1" >/dev/null && return
    echo "$0 needs $1, which is not on the PATH. $2" >&2
    exit 2
}

install_python() {
    need micromamba "Install it first: it fetches Windows Python from conda-forge."
    micromamba create --quiet --yes --prefix "$windows_python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11
    rm -rf "${windows_python:?}"/{bin,lib} # these are for Linux, and lib would hide Lib
    # Unlike pip, uv can choose the dependencies of a system that it is not running on.
    python3 -m pip install --quiet --root-user-action=ignore --target "$folder/uv" uv
    "$folder/uv/bin/uv" pip install --quiet --target "$windows_python/Lib/site-packages" \
        --python "$(command -v python3)" --python-version 3.11 --only-binary :all: \
        --python-platform x86_64-pc-windows-msvc --link-mode copy \
        --constraints "$project/requirements.lock" \
        --requirements "$project/pyproject.toml" --extra test
}

install_windows() {
    WINEPREFIX=$(mktemp -d "$folder/new.XXXXXX")
    export WINEPREFIX
    wine winecfg -v win10 </dev/null &>/dev/null
    wineserver --wait
    cp --remove-destination "$windows_python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"
    mv -T "$WINEPREFIX" "$folder/windows"
}

need wine "On Debian: apt-get install wine wine64"
# The lock has the versions, and the top of pyproject.toml says which packages are needed.
wanted=$(cat "$project/requirements.lock"; sed '/^\[tool\./Q' "$project/pyproject.toml")
if ! cmp -s - "$folder/installed.lock" <<<"$wanted"; then
    rm -rf "${folder:?}"/{installed.lock,compiled,python,uv,windows}
    mkdir -p "$folder"
    install_python
    echo "$wanted" >"$folder/installed.lock"
fi
[ $# -gt 0 ] || exit 0
[ -d "$folder/windows" ] || install_windows

# Each run has its own copy of Windows, and so its own wineserver. That process opens every socket,
# so it must be in the same network namespace as the program.
WINEPREFIX=$(mktemp -d "$folder/run.XXXXXX")
export WINEPREFIX WINEPATH=${WINEPATH-"$windows_python;$windows_python/Library/bin"}
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
cp -al "$folder/windows/." "$WINEPREFIX"
# Wine's services start now, or they would inherit the program's output and hold a pipe open.
wineserver --persistent </dev/null &>/dev/null
wine wineboot </dev/null &>/dev/null
# Under Wine 8, Python cannot start if its output is a file, so both streams go through pipes.
{ wine "$@" 2>&1 >&3 | cat >&2; } 3>&1 | cat
