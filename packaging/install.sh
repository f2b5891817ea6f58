#!/bin/sh
# install.sh install     copies the built program, its data, the library and the manual into place
# install.sh library     copies only the data and the library, as the example games need
# install.sh uninstall   takes them away again
#
# mk/install.mk passes the folders in the environment. Installing lists all that it makes, and
# uninstalling goes by that list, so it suits whichever version is there and spares all else.
set -eu
umask 022

fail() {
    echo "$1" >&2
    exit 1
}

# Some shells leave the tilde in PREFIX=~/.local.
# shellcheck disable=SC2088
absolute() {
    case $1 in
    /*) whole=$1 ;;
    '~' | '~/'*) whole=$HOME${1#?} ;;
    *) whole=${1:+$PWD/$1} ;;
    esac
    printf '%s\n' "$whole" | sed 's|//*|/|g; s|/$||'
}

stage=$(absolute "$DESTDIR")
prefix=$(absolute "${PREFIX?}")
bin=$(absolute "$BINDIR")
lib=$(absolute "$LIBDIR")
include=$(absolute "$INCLUDEDIR")
share=$prefix/share
data=$(absolute "$DATADIR")/sward
man=$(absolute "$MANDIR")
doc=$(absolute "$DOCDIR")
list=$stage$data/installed.txt

# Makes a folder and its parents, and prints those that were not there.
make_folder() (
    [ -d "$stage$1/" ] && exit
    make_folder "${1%/*}" || exit
    [ -d "$stage$1/" ] || { mkdir "$stage$1" && printf 'folder %s\n' "$1"; }
)

# The old file is removed, not written over, as it may be running or be a link.
make_room() {
    [ -d "$stage${1%/*}/" ] || make_folder "${1%/*}" >>"$list"
    printf 'file %s\n' "$1" >>"$list"
    if [ -e "$stage$1" ] || [ -L "$stage$1" ]; then rm -f "$stage$1"; fi
}

# put FILE <CONTENT
put() {
    make_room "$1"
    cat >"$stage$1"
}

# put_under FOLDER NAME... copies files and whole folders, less editors' leavings.
put_under() {
    folder=$1
    shift
    find "$@" -type f ! -name '.*' ! -name '*~' | LC_ALL=C sort | while IFS= read -r file; do
        put "$folder/$file" <"$file"
    done
}

link() {
    make_room "$2"
    ln -s "$1" "$stage$2"
}

physical() { (cd -P "$stage$1" 2>/dev/null && pwd -P); }

# The program looks in ../share/sward, or beside itself. Where the first is wrong it is put with
# links to its data, so that no path is compiled in and no choice of folders needs a rebuild.
put_program() {
    make_folder "$bin" >>"$list"
    program=$bin/sward
    if [ "$(physical "$bin/../share/sward")" != "$(physical "$data")" ]; then
        program=$lib/sward/sward
        link "$data/assets" "$lib/sward/assets"
        link "$data/shaders" "$lib/sward/shaders"
        link "$program" "$bin/sward"
    fi
    put "$program" <"$BUILD/sward"
    chmod 755 "$stage$program"
}

# fill TEMPLATE NAME VALUE... prints the template with each @NAME@ replaced.
fill() {
    awk 'BEGIN { count = ARGC; ARGC = 2 }
         { for (i = 2; i < count; i += 2)
               if (at = index($0, "@" ARGV[i] "@"))
                   $0 = substr($0, 1, at - 1) ARGV[i + 1] substr($0, at + length(ARGV[i]) + 2)
           print }' "$@"
}

# Each of these quotes a path for one kind of file.
for_man() { printf '%s\n' "$1" | sed 's/\\/\\e/g; s/"/\\(dq/g'; }
for_desktop() { printf '"%s"\n' "$(printf '%s\n' "$1" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')"; }
for_cmake() { printf '%s\n' "$1" | sed 's/["$\\]/\\&/g'; }
for_pkg_config() { printf '%s\n' "$1" | sed "s/[ \"'#\\\\]/\\\\&/g"; }

# So that pkg-config can move the prefix.
from_prefix() {
    case $1 in
    "$prefix"/*) for_pkg_config "\${prefix}${1#"$prefix"}" ;;
    *) for_pkg_config "$1" ;;
    esac
}

# put_pc NAME REQUIRES LIBS
put_pc() {
    fill packaging/sward.pc.in NAME "$1" REQUIRES "$2" LIBS "$3" \
        VERSION "$SWARD_VERSION" PREFIX "$(for_pkg_config "$prefix")" \
        LIBDIR "$(from_prefix "$lib")" INCLUDEDIR "$(from_prefix "$include")" \
        DATADIR "$(from_prefix "$data")" \
        DEFINES '-DSWARD_HAS_IMAGE_FILES -DSWARD_HAS_LEVEL_FILES -DSWARD_HAS_WORLD_FILES' |
        put "$lib/pkgconfig/$1.pc"
}

# The way from the CMake package to a folder, so that the prefix can be moved.
from_package() {
    up=$lib/cmake/sward way=
    while case $1/ in "$up"/*) false ;; esac do up=${up%/*} way=../$way; done
    for_cmake "$way${1#"$up"/}"
}

put_cmake_package() {
    put "$lib/cmake/sward/sward-packages.cmake" <packaging/cmake/sward-packages.cmake
    for name in config config-version targets; do
        fill "packaging/cmake/sward-$name.cmake.in" VERSION "$SWARD_VERSION" \
            PARTS 'image_files;level_files;world_files' SHARED_LIBRARY "$SHARED_LIBRARY" \
            TO_INCLUDEDIR "$(from_package "$include")" TO_DATADIR "$(from_package "$data")" |
            put "$lib/cmake/sward/sward-$name.cmake"
    done
}

put_library() {
    put "$lib/libsward.a" <"$BUILD/libsward.a"
    put "$lib/$SHARED_LIBRARY" <"$BUILD/$SHARED_LIBRARY"
    link "$SHARED_LIBRARY" "$lib/libsward-shared.$SHARED_SUFFIX"
    (cd src/lib/include && put_under "$include" sward)
    put_pc sward 'expat zlib yajl libexif' "-lm$([ "$SHARED_SUFFIX" = so ] || echo ' -liconv')"
    put_pc sward-shared '' -lm
    put_cmake_package
}

put_manual() {
    put_under "$doc" README.md CHANGELOG.md LICENSE docs third_party/README.md
    date=$(LC_ALL=C date -u -r packaging/sward.1.in '+%B %e, %Y' | tr -s ' ')
    fill packaging/sward.1.in DATE "$date" DATADIR "$(for_man "$data")" \
        DOCDIR "$(for_man "$doc")" | put "$man/man1/sward.1"
}

put_desktop() {
    fill packaging/sward.desktop.in PROGRAM "$(for_desktop "$bin/sward")" |
        put "$share/applications/sward.desktop"
    put "$share/mime/packages/sward.xml" <packaging/sward.xml
    put "$share/icons/hicolor/scalable/apps/sward.svg" <packaging/sward.svg
}

# A staged install leaves the desktop's caches to the package manager, and a system with no desktop
# lacks these programs.
refresh_caches() {
    [ -z "$stage" ] || return 0
    update-mime-database "$share/mime" || true
    update-desktop-database "$share/applications" || true
    touch -c "$share/icons/hicolor" || true
} >/dev/null 2>&1

# Those that now describe nothing were there only for sward.
drop_empty_caches() {
    [ -z "$stage" ] || return 0
    [ "$(ls -A "$share/applications")" != mimeinfo.cache ] || rm "$share/applications/mimeinfo.cache"
    [ -d "$share/mime/packages" ] && [ -z "$(ls -A "$share/mime/packages")" ] || return 0
    for cache in XMLnamespaces aliases generic-icons globs globs2 icons magic mime.cache \
        subclasses treemagic types version; do
        rm -f "$share/mime/$cache"
    done
    rmdir "$share/mime/application" || true
} 2>/dev/null

# A list that came with a copied folder names the files of the original.
has_own_list() {
    [ -f "$list" ] && [ "$(physical "$(sed -n 's/^data //p' "$list")")" = "$(physical "$data")" ]
}

remove_files() {
    [ -w "$list" ] || fail "$list: cannot be written. Use sudo."
    sed -n 's/^file //p' "$list" | while IFS= read -r file; do
        printf '%s\0' "$stage$file"
    done | xargs -0 rm -f
}

# Children first. One that holds anything of the user's stays.
remove_folders() {
    printf '%s\n' "$1" | sed -n 's/^folder //p' | LC_ALL=C sort -ru | while IFS= read -r folder; do
        rmdir "$stage$folder" 2>/dev/null || true
    done
}

# What an older version had and this one lacks must go: a stray tile would become a material.
library_all() {
    for folder in "$data" "$doc"; do
        [ "$(physical "$folder")" != "$(pwd -P)" ] ||
            fail "$stage$folder: this is the source folder, which uninstalling would empty. Move it."
    done
    [ -z "$stage" ] || mkdir -p "$stage"
    if has_own_list; then
        remove_files
        folders=$(sed -n '/^folder /p' "$list")
    else
        folders=$(make_folder "$data") || fail "Use sudo, or a PREFIX of your own such as ~/.local."
    fi
    printf 'data %s\n%s\n' "$data" "$folders" >"$list"
    put_under "$data" assets shaders
    put_library
}

install_all() {
    library_all
    put_program
    put_manual
    put_desktop
    refresh_caches
    printf 'Installed %s\n' "$stage$bin/sward"
}

uninstall_all() {
    if [ ! -f "$list" ]; then
        printf 'Nothing is installed in %s. Give the folders that make install had.\n' "$stage$data"
        return
    fi
    has_own_list || fail "$list: this was installed elsewhere and then moved, so nothing is removed."
    made=$(cat "$list")
    remove_files
    rm -f "$list"
    refresh_caches
    drop_empty_caches
    remove_folders "$made"
    printf 'Uninstalled %s\n' "$stage$bin/sward"
}

case ${1:-} in
install | library | uninstall) "$1_all" ;;
*) fail "usage: make install, or make uninstall" ;;
esac
