#!/bin/sh
# libraries.sh CACHE NAME   cross-compiles CACHE/sources/NAME, and installs it under CACHE/root
#
# Only the parts that sward calls are built. What it loads by name is a DLL, and so are libexif and
# libiconv, whose licence asks that they can be replaced. The rest are archives.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
cache=$(cd "$1" && pwd)
name=$2
root=$cache/root
from=$cache/sources/$name
work=$cache/work/$name
target=x86_64-w64-mingw32
flags="-O2 -w -DNDEBUG -ffunction-sections -I$root/include"
# The large C++ libraries take half as long to compile.
case $name in assimp | draco | openexr) flags="$flags -O1" ;; esac
export PKG_CONFIG_LIBDIR="$root/lib/pkgconfig" PKG_CONFIG_PATH=

# compile FLAGS FILE...   in $from
compile() {
    more=$1
    shift
    for file; do
        case $file in *.c) compiler=gcc ;; *) compiler=g++ ;; esac
        # shellcheck disable=SC2086 # a word for each flag
        $target-$compiler-posix $flags -I"$work" $more -c "$file" -o "$work/$(echo "$file" | tr / _).o"
    done
}

archive() { rm -f "$root/lib/lib$1.a" && $target-ar rcs "$root/lib/lib$1.a" "$work"/*.o; }

# dll NAME LIBRARY...
dll() {
    stem=$1
    shift
    $target-g++-posix -shared -static -s "$work"/*.o -L"$root/lib" "$@" -o "$root/bin/lib$stem.dll" \
        -Wl,--gc-sections,--no-insert-timestamp,--out-implib,"$root/lib/lib$stem.a"
}

# headers FOLDER FILE...
headers() {
    folder=$root/include/$1
    shift
    mkdir -p "$folder" && cp -R "$@" "$folder"
}

# describe PACKAGE LIBS [CFLAGS]   for pkg-config
describe() {
    version=0
    [ ! -d "$from" ] || version=$(sed -n '1s/.*(\([0-9]*:\)\{0,1\}\([0-9.]*\).*/\2/p' "$from/debian/changelog")
    printf 'Name: %s\nDescription: %s\nVersion: %s\nLibs: %s\nCflags: %s\n' "$1" "$1" \
        "$version" "$2" "${3:-}" >"$root/lib/pkgconfig/$1.pc"
}

configure() {
    cmake -S "$from" -B "$work" -G Ninja --toolchain "$here/toolchain.cmake" -Wno-dev \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" \
        -DCMAKE_INSTALL_PREFIX="$root" -DCMAKE_FIND_ROOT_PATH="$root" \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_SHARED_LINKER_FLAGS='-static -s' "$@"
}

# make runs several of these scripts at once.
build() { cmake --build "$work" -j 1 --target "$@"; }

build_zlib() {
    compile '' adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c
    archive z && headers . zlib.h zconf.h && describe zlib -lz
}

build_expat() {
    cd expat/lib && : >"$work/expat_config.h"
    compile '-DBYTEORDER=1234 -DXML_DTD -DXML_NS -DXML_GE=1 -DXML_CONTEXT_BYTES=1024' \
        xmlparse.c xmlrole.c xmltok.c
    archive expat && headers . expat.h expat_external.h && describe expat -lexpat
}

build_yajl() {
    cd src && headers yajl api/*.h
    compile '' yajl.c yajl_alloc.c yajl_buf.c yajl_encode.c yajl_lex.c yajl_parser.c
    archive yajl && describe yajl -lyajl
}

build_utf8proc() {
    compile -DUTF8PROC_STATIC utf8proc.c
    archive utf8proc && headers . utf8proc.h && describe libutf8proc -lutf8proc -DUTF8PROC_STATIC
}

build_exif() {
    : >"$work/config.h"
    headers libexif libexif/exif-*.h && echo '#include <stdint.h>' >"$root/include/libexif/_stdint.h"
    compile '-I. -DGETTEXT_PACKAGE="" -DNO_VERBOSE_TAG_STRINGS -DNO_VERBOSE_TAG_DATA' \
        libexif/*.c libexif/*/*.c
    dll exif && describe libexif -lexif
}

build_stb() { headers . stb_*.h && describe stb ''; }

# Its headers are the same on every system.
build_cglm() { headers . /usr/include/cglm && describe cglm ''; }

# Debian has none for MinGW, so this is conda-forge's build.
build_iconv() {
    micromamba create -qy -p "$work/conda" --platform win-64 --no-deps --override-channels \
        -c conda-forge m2w64-libiconv=1.14
    cd "$work/conda/Library/mingw-w64"
    headers . include/iconv.h && cp bin/libiconv-2.dll "$root/bin"
    cp lib/libiconv.dll.a "$root/lib/libiconv.a"
    cp share/licenses/libiconv/COPYING.LIB "$root/libiconv.txt"
}

# SDL.h would bring in intrin.h, which takes longer to compile than most of our files.
build_sdl() {
    # shellcheck disable=SC2046 # a word for each part
    configure -DSDL_SHARED=OFF -DSDL_TEST=OFF -DSDL2_DISABLE_SDL2MAIN=ON \
        $(printf -- '-DSDL_%s=OFF ' AUDIO RENDER JOYSTICK HAPTIC HIDAPI SENSOR POWER VULKAN DIRECTX)
    build install
    describe sdl2 '-lSDL2 -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid -lsetupapi -lgdi32' \
        "-I$root/include/SDL2 -DSDL_MAIN_HANDLED -D__INTRIN_H_"
}

build_cmocka() {
    configure -DWITH_EXAMPLES=OFF -DUNIT_TESTING=OFF
    build install && describe cmocka -l:libcmocka.dll.a
}

build_meshoptimizer() {
    compile -fno-exceptions src/*.cpp
    archive meshoptimizer && headers . src/meshoptimizer.h
}

build_zstd() {
    cd lib
    compile -DZSTD_DISABLE_ASM common/*.c compress/*.c decompress/*.c
    archive zstd && headers . zstd.h zstd_errors.h && describe libzstd -lzstd
}

build_spng() {
    compile -DSPNG_STATIC spng/spng.c
    archive spng && headers . spng/spng.h && describe spng '-lspng -lz' -DSPNG_STATIC
}

build_gif() {
    compile '' dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c
    archive gif && headers . gif_lib.h
}

build_webp() {
    # shellcheck disable=SC2046 # a word for each file
    compile -I. src/dec/*.c src/demux/*.c \
        $(printf '%s\n' src/dsp/*.c src/utils/*.c | grep -vE 'enc|cost|ssim|mips|msa|neon|writer')
    dll webpdemux && headers webp src/webp/*.h && describe libwebpdemux ''
}

build_jpeg() {
    configure -DENABLE_SHARED=OFF -DWITH_SIMD=OFF -DWITH_TURBOJPEG=OFF
    build jpeg-static && cp "$work/libjpeg.a" "$root/lib"
    headers . jpeglib.h jerror.h jmorecfg.h "$work/jconfig.h"
}

build_tiff() {
    configure -DBUILD_SHARED_LIBS=ON -Dwebp=OFF -Dcxx=OFF \
        -Dtiff-tools=OFF -Dtiff-tests=OFF -Dtiff-contrib=OFF -Dtiff-docs=OFF
    build install && describe libtiff-4 ''
}

build_imath() {
    configure -DIMATH_LIB_SUFFIX=
    build install
}

build_openexr() {
    configure -DOPENEXR_LIB_SUFFIX= -DOPENEXR_BUILD_TOOLS=OFF -DOPENEXR_INSTALL_EXAMPLES=OFF
    build OpenEXR && cp "$work"/src/lib/*/*.a "$root/lib"
    headers OpenEXR src/lib/OpenEXR/*.h src/lib/Iex/*.h src/lib/IlmThread/*.h "$work"/cmake/*.h
    describe OpenEXR '-lOpenEXR -lIlmThread -lIex -lImath -lz' \
        "-I$root/include/OpenEXR -I$root/include/Imath"
}

# The decoder alone.
build_draco() {
    configure -DDRACO_TESTS=OFF
    cd src
    # shellcheck disable=SC2046 # a word for each file
    compile -I. $(find draco/attributes draco/compression draco/core draco/mesh draco/metadata \
        draco/point_cloud -name '*.cc' | grep -vE 'test|encode[.]|encoder[.]|encoder_impl|symbol_encoding')
    find draco -name '*.h' -exec cp --parents {} "$root/include" \;
    archive draco && headers draco "$work/draco/draco_features.h" && describe draco -ldraco
}

# Three of its importers and three of its steps. Debian's CMake files would link Draco, for a fourth.
build_assimp() {
    headers . include/assimp
    sed '/#cmakedefine/d' include/assimp/config.h.in >"$root/include/assimp/config.h"
    sed 's/@[A-Z_]*@/0/g' revision.h.in >"$work/revision.h"
    without=$(grep -oh 'ASSIMP_BUILD_NO_[A-Z0-9_]*' code/Common/*Registry.cpp | sort -u |
        grep -vE '_(COLLADA|OBJ|FBX|TRIANGULATE|ARMATUREPOPULATE|VALIDATEDS)_' | sed 's/^/-D/')
    minizip=$cache/sources/zlib/contrib/minizip
    # shellcheck disable=SC2046 # a word for each file
    compile "$without -DASSIMP_BUILD_NO_EXPORT -DASSIMP_BUILD_NO_OWN_ZLIB -DASSIMP_BUILD_DLL_EXPORT
        -I. -Icode -Icontrib/pugixml/src -I$minizip -I/usr/include/utf8cpp" \
        "$minizip/unzip.c" "$minizip/ioapi.c" code/PostProcessing/TriangulateProcess.cpp \
        code/PostProcessing/ProcessHelper.cpp \
        code/PostProcessing/ArmaturePopulate.cpp code/PostProcessing/ValidateDataStructure.cpp \
        $(printf '%s\n' code/CApi/*.cpp code/Common/*.cpp code/Material/*.cpp code/AssetLib/Obj/*.cpp \
            code/AssetLib/Collada/*.cpp code/AssetLib/FBX/*.cpp |
            grep -vE 'Export|Subdivision|SGSpatial|TargetAnim|VertexTriangle|Bitmap')
    dll assimp -lz && describe assimp ''
}

rm -rf "$work"
mkdir -p "$work" "$root/bin" "$root/include" "$root/lib/pkgconfig"
case $name in cglm | iconv) ;; *) cd "$from" ;; esac
exec 3>&2 >"$work.log" 2>&1
trap '[ $? = 0 ] || tail -n 30 "$work.log" >&3' EXIT
"build_$name"
rm -rf "$work"
