#!/usr/bin/env bash
# Run Leafbench on Windows Python under Wine, offline, from a path with spaces and Chinese in it.
#
#   packaging/prove_windows.sh                        build the bundle, and run its self-test
#   packaging/prove_windows.sh --tests [ARGUMENT...]  run the tests; the arguments are pytest's
#   packaging/prove_windows.sh --source COMMAND...    run a command from source, such as selftest
#
# Run it as root on x86-64 Debian, with debootstrap, micromamba and pip. Wine, Python and the
# bundle's archive are kept in the folder that LEAFBENCH_WINE names, or in ~/.cache/leafbench-wine.
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/..")
work=$(realpath -m "${LEAFBENCH_WINE:-$HOME/.cache/leafbench-wine}")
root=$work/debian
python=$root/opt/python
system32=/opt/wine/drive_c/windows/system32
place="/mnt/实验室 bench PC"

say() { echo "[${SECONDS} s] $*" >&2; }

# Debian 13 has Wine 10. Wine 8 lacks functions that pyserial and pydantic need.
install_wine() {
    local mirror packages=wine,wine64,xvfb,xauth,fontconfig,fonts-dejavu-core,iproute2
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    rm -rf --one-file-system "$root" "$work"/{python,prefix}.done
    unshare --mount debootstrap --variant=minbase \
        --include="$packages,binutils-mingw-w64-x86-64" trixie "$root" "$mirror" >/dev/null
}

install_python() {
    rm -rf --one-file-system "$python" "$root/opt/wheels" "$work/venv"
    micromamba create --quiet --yes --prefix "$python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11 >&2
    # conda's own pip lands in lib, which Windows could not tell from Lib.
    rm -rf "${python:?}/lib"
    cp "$python/LICENSE_PYTHON.txt" "$python/LICENSE.txt"
    # pip would judge the markers by this system.
    sed 's/; sys_platform == "win32"//; /"darwin"/d' "$checkout/packaging/constraints.txt" |
        python3 -m pip download -qq --no-deps --requirement /dev/stdin editables \
            --platform win_amd64 --python-version 3.11 --dest "$root/opt/wheels"
}

install_prefix() {
    inside wineboot --init
    # Wine's own C runtime lacks complex numbers.
    cp "$python/ucrtbase.dll" "$root$system32"
    stand_in icuuc UCNV_FROM_U_CALLBACK_SUBSTITUTE UCNV_TO_U_CALLBACK_SUBSTITUTE \
        ucnv_{open,close,reset,getMaxCharSize,getName,getToUCallBack} \
        ucnv_{getFromUCallBack,setToUCallBack,setFromUCallBack,cbToUWriteUChars,toUnicode,cbFromUWriteUChars} \
        ucnv_{toUCountPending,fromUCountPending,getStandardName,getAvailableName,countAvailable,fromUnicode}
    stand_in mscms OpenColorProfileW CloseColorProfile GetColorProfileFromHandle WcsCreateIccProfile
}

# Qt links to two parts of Windows that Wine lacks. In their stand-ins, every function returns zero.
stand_in() {
    for name in "${@:2}"; do
        printf '.globl %s\n%s: xor %%eax, %%eax\nret\n' "$name" "$name"
    done >"$root/opt/$1.s"
    inside x86_64-w64-mingw32-as -o "/opt/$1.o" "/opt/$1.s"
    inside x86_64-w64-mingw32-ld --shared --entry=0 -o "$system32/$1.dll" "/opt/$1.o"
}

# Run install_$1, unless it has finished before with the same $2.
once() {
    [[ -e $work/$1.done && $(<"$work/$1.done") == "$2" ]] && return
    say "Installing $1 in $work"
    rm -f "$work/$1.done"
    "install_$1"
    echo "$2" >"$work/$1.done"
}

# Run a command in the copy of the checkout. Windows Python needs pipes for its streams.
inside() {
    # Only Microsoft's own C++ runtimes are let in, so a bundle that lacks one fails.
    local microsoft=concrt140,msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,vcomp140
    : | chroot "$root" env --ignore-environment --chdir="$place/source" PATH=/usr/sbin:/usr/bin \
        HOME=/root LANG=C.UTF-8 DISPLAY=:0 WINEPREFIX=/opt/wine WINEDEBUG=-all \
        WINEDLLOVERRIDES="$microsoft=n;ucrtbase,mscms=n,b;winedbg.exe,mscoree,mshtml=d" \
        "$@" 2>&1 | cat
}

start() {
    inside PIP_NO_INDEX=1 PIP_FIND_LINKS='Z:\opt\wheels' PIP_COMPILE=false \
        WINEPATH='Z:\opt\python;Z:\opt\python\Library\bin' \
        wine /opt/python/python.exe packaging/start.py "$@"
}

prove_bundle() {
    say "Building the bundle"
    start bundle
    cp "$root$place"/source/dist/*.zip* "$work"
    python3 -m zipfile --extract "$root$place"/source/dist/*.zip "$root$place"
    if find "$root$place/leafbench" -iname icuuc.dll -o -iname mscms.dll | grep .; then
        say "A stand-in has entered the bundle."
        exit 1
    fi
    # Hide Python and the source, so that neither can make up for what the bundle lacks.
    mount -t tmpfs hidden "$python"
    mount -t tmpfs hidden "$root$place/source"
    say "Running the bundle's self-test"
    inside wine "$place/leafbench/leafbench.exe" selftest
}

if [[ ! ${1:---tests} =~ ^--(tests|source)$ ]]; then
    sed -n '2,9s/^# \?//p' "$0" >&2
    exit 2
fi

if (($$ != 1)); then
    # Steps start by deleting what they left, so the folder must be this script's own.
    mkdir -p "$work"
    if [[ ! -e $work/leafbench.lock && $(ls -A "$work") ]]; then
        say "$work holds other files. Name a new folder in LEAFBENCH_WINE."
        exit 1
    fi
    exec 9>"$work/leafbench.lock"
    flock 9
    once wine trixie
    once python "$(sha256sum <"$checkout/packaging/constraints.txt")"
    say "Starting Wine"
    # Start again as process 1 of new namespaces. Every mount and process ends with that one.
    exec unshare --mount --net --ipc --pid --kill-child "$0" "$@"
fi

mount -t proc proc "$root/proc"
mount -t sysfs -o ro sysfs "$root/sys" # OpenCV's threads fail without it
for folder in tmp mnt dev/shm; do mount -t tmpfs scratch "$root/$folder"; done
mkdir -p "$root$place"/{source/.venv,shared/data} "$work/venv"
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    tar --create --directory "$checkout" --null --files-from - --ignore-failed-read |
    tar --extract --directory "$root$place/source"
mount --bind "$work/venv" "$root$place/source/.venv"
if [[ -d $checkout/../shared/data ]]; then
    mount --bind -o ro "$checkout/../shared/data" "$root$place/shared/data"
fi
inside ip link set lo up
inside Xvfb :0 -screen 0 1366x768x24 -noreset >/dev/null &
once prefix "$(<"$work/python.done")"

# On Windows pytest-timeout is a Python thread, which a deadlock stops too. faulthandler is not.
watchdog=(-o faulthandler_timeout=300 -o faulthandler_exit_on_timeout=true)

case ${1:-} in
--tests) start test -o 'cache_dir=C:\pytest' "${watchdog[@]}" "${@:2}" ;;
--source) start "${@:2}" ;;
*) prove_bundle ;;
esac
