#!/bin/sh
# fetch.sh CACHE lists         reads what this machine's Debian sources have for ARM
# fetch.sh CACHE arm64|armhf   unpacks that architecture's libraries in CACHE/ARCHITECTURE
# fetch.sh CACHE mesa          unpacks what the DRM shims need of Mesa's source in CACHE/mesa
#
# apt is given a state of its own, so this needs no root and installs nothing.
set -eu
mkdir -p "$1"
cache=$(cd "$1" && pwd)
part=$2
state=$cache/apt

# These come with all that they depend on.
libraries='libc6-dev libsdl2-2.0-0 libegl1 libgles2 libgl1-mesa-dri libexpat1-dev zlib1g-dev
    libyajl-dev libutf8proc-dev libexif-dev libcmocka-dev libmeshoptimizer-dev android-libetc1-dev'
# These come alone, as only their headers are wanted.
headers='libsdl2-dev libstb-dev libcglm-dev libassimp-dev libdrm-dev'

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$state/lists" -o Dir::State::status="$state/status" \
        -o Dir::Cache="$state" -o Dir::Cache::archives="$downloads" \
        -o Dir::Cache::pkgcache="$state/$architecture.bin" -o Dir::Cache::srcpkgcache= \
        -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
        -o Acquire::Languages=none -o Acquire::GzipIndexes=false \
        -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=1 "$@"
}

fetch_lists() {
    # shellcheck source=/dev/null
    release=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")
    mkdir -p "$state/lists/partial"
    : >"$state/status"
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' \
        'Created-By: Packages' 'Component: main' | grep -E " $release(-updates|-security)?\$" |
        sort -u | sed 's/.*/deb [arch=arm64,armhf] & main\ndeb-src & main/' >"$state/sources.list"
    if [ ! -s "$state/sources.list" ]; then
        echo "apt has no source for '$release', from which to take the ARM libraries." >&2
        exit 1
    fi
    private_apt -o Dir::Cache::pkgcache= update --error-on=any
}

# A link to /lib/x would lead out of the sysroot.
make_links_relative() {
    find "$1" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$1$(readlink "$link")" "$link"
    done
}

fetch_sysroot() {
    # shellcheck disable=SC2086 # a word for each package
    private_apt -y --download-only --no-install-recommends install $libraries
    # shellcheck disable=SC2086
    private_apt download $headers
    rm -rf "${cache:?}/$part"
    mkdir "$cache/$part"
    for package in *.deb; do
        dpkg-deb --fsys-tarfile "$package" |
            tar -x -C "$cache/$part" --exclude=./usr/share/doc --exclude=./usr/share/locale
    done
    make_links_relative "$cache/$part"
}

fetch_mesa() {
    private_apt source --download-only mesa
    rm -rf "$cache/mesa"
    mkdir "$cache/mesa"
    tar -x -f mesa_*.orig.tar.?z -C "$cache/mesa" --strip-components=1 --wildcards \
        --no-wildcards-match-slash '*/include' '*/src/c11' '*/src/util' '*/src/drm-shim' \
        '*/src/broadcom/drm-shim' '*/src/gallium/include' '*/src/gallium/auxiliary' \
        '*/src/gallium/drivers/lima/drm-shim'
}

if ! command -v apt-get >/dev/null; then
    echo "Building for the Pi on another machine needs Debian's apt. The Pi can build for itself." >&2
    exit 1
fi
downloads=$(mktemp -d "$cache/downloads.XXXXXX")
trap 'rm -rf "$downloads"' EXIT
mkdir "$downloads/partial"
cd "$downloads"
architecture=$([ "$part" = armhf ] && echo armhf || echo arm64)
case $part in
lists) fetch_lists ;;
arm64 | armhf) fetch_sysroot ;;
mesa) fetch_mesa ;;
*) echo "usage: fetch.sh CACHE lists|arm64|armhf|mesa" >&2 && exit 2 ;;
esac
