#!/bin/sh
# make_guest.sh FOLDER   makes FOLDER/kernel and FOLDER/initramfs from Debian's packages, which it
# unpacks and does not install
set -eu
init=$(cd "$(dirname "$0")" && pwd)/init.sh
modules='virtio_pci virtio-gpu virtio_input evdev 9pnet_virtio 9p'

if [ "$(dpkg --print-architecture 2>/dev/null)" != amd64 ]; then
    echo "The guest runs this machine's programs on Debian's amd64 kernel, so this needs both." >&2
    exit 1
fi
mkdir -p "$1"
guest=$(cd "$1" && pwd)
scratch=$(mktemp -d "$guest/scratch.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

kernel=$(apt-cache depends linux-image-amd64 | sed -n 's/.*Depends: \(linux-image-.*\)/\1/p')
apt-get -qq -o APT::Sandbox::User="$(id -un)" download "${kernel:-linux-image-amd64}" busybox-static
for package in *.deb; do
    dpkg-deb -x "$package" packages
done

# Lists it after those that it depends on.
add_module() {
    set -- "$(find packages -name "$(echo "$1" | tr _- '??').ko")"
    for needed in $(tr '\0' '\n' <"$1" | sed -n 's/^depends=//p' | tr , ' '); do
        add_module "$needed"
    done
    [ -f "root/modules/${1##*/}" ] || echo "${1##*/}" >>root/modules/order
    cp "$1" root/modules
}

mkdir -p root/modules root/tools
for module in $modules; do
    add_module "$module"
done
cp packages/bin/busybox root/tools
cp "$init" root/init
chmod +x root/init
cp packages/boot/vmlinuz-* "$guest/kernel"
(cd root && find . | tools/busybox cpio -o -H newc -R 0:0 2>/dev/null) >initramfs
mv initramfs "$guest"
