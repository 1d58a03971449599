#!/usr/bin/env bash
# Run a bundle's self-test as a bench PC would: in a minimal Debian with no Python and no Qt,
# offline, from a read-only folder with spaces and Chinese in its path, as a user who is not root.
#
#   sudo packaging/prove_bundle.sh dist/leafbench-*.tar.gz [FOLDER]
#
# It needs Debian, debootstrap and Xvfb. The minimal system is kept in FOLDER for the next time.
set -euo pipefail

archive=$(realpath "$1")
root=$(realpath -m "${2:-$(dirname "$0")/../build/debian}")
place="/opt/实验室 bench PC"

if [[ ${3:-} != --inside ]]; then
    (cd "$(dirname "$archive")" && sha256sum --check "$archive.sha256")
    if [[ ! -x $root/bin/sh || -e $root/debootstrap ]]; then
        suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
        debootstrap --variant=minbase "$suite" "$root" "$mirror" >/dev/null
    fi
    if find "$root/usr" -name 'python3' -type l -o -name 'libpython*' -o -name 'libQt*' | grep .; then
        echo "$root has Python or Qt in it." >&2
        exit 1
    fi
    # Xvfb stays outside, where its libraries cannot stand in for any that the bundle lacks.
    exec xvfb-run --auto-servernum --server-args='-screen 0 1366x768x24' \
        unshare --mount --net "$0" "$archive" "$root" --inside
fi

# These mounts are private, and end with the script.
mkdir -p "$root$place"
mount -t tmpfs -o mode=755 bundle "$root$place"
tar --extract --file "$archive" --directory "$root$place"
mount -o remount,ro "$root$place"
mount -t proc proc "$root/proc"
mount -t tmpfs temporary "$root/tmp"
mount -t tmpfs shared "$root/dev/shm"
install -d -o nobody "$root/tmp/home" "$root/tmp/.X11-unix"
install -o nobody -m 600 "$XAUTHORITY" "$root/tmp/home/.Xauthority"
socket=/tmp/.X11-unix/X${DISPLAY#:}
touch "$root$socket"
mount --bind "$socket" "$root$socket"

chroot --userspec=nobody:nogroup "$root" env -i HOME=/tmp/home DISPLAY="$DISPLAY" \
    "$place/leafbench/leafbench" selftest
