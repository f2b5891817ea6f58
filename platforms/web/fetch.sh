#!/bin/sh
# fetch.sh FOLDER   unpacks Debian's sources of the libraries there, to be compiled for the web
#
# apt is given a state of its own, so this needs no root and installs nothing.
set -eu
if ! command -v apt-get >/dev/null; then
    echo "There is no apt. Unpack the sources of SDL 2.26 and the rest as sdl, zlib, expat, yajl," \
        "utf8proc, exif and meshoptimizer in a folder, and name it with WEB_SOURCES=." >&2
    exit 1
fi
mkdir -p "$1"
folder=$(cd "$1" && pwd)
state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
cd "$state"
mkdir -p lists/partial

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" -o Debug::NoLocking=1 \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# shellcheck source=/dev/null
release=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")
# shellcheck disable=SC2016 # apt expands these
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
    'Created-By: Packages' 'Component: main' | grep " $release main\$" |
    sort -u >sources.list
private_apt update
private_apt source --download-only libsdl2 zlib expat yajl utf8proc libexif meshoptimizer

unpack() {
    rm -rf "${folder:?}/$2"
    dpkg-source --no-check --no-copy -q -x "$1"_*.dsc "$folder/$2" >/dev/null 2>&1
}
unpack libsdl2 sdl
unpack zlib zlib
unpack expat expat
unpack yajl yajl
unpack utf8proc utf8proc
unpack libexif exif
unpack meshoptimizer meshoptimizer
