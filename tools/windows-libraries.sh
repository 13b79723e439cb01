#!/usr/bin/env bash
# Usage: windows-libraries.sh FOLDER
# Builds the libraries that a game needs on Windows into FOLDER, from Debian's source packages, which apt verifies. It
# has a list of sources of its own, and leaves the system's alone. A library that is there already is not built again.
set -euo pipefail
toolchain=$(cd "$(dirname "$0")/.." && pwd)/cmake/windows.cmake
mkdir -p "$1"
prefix=$(cd "$1" && pwd)
work=$prefix/work
host=x86_64-w64-mingw32
jobs=${JOBS:-$(nproc)}
export RETICK_WINDOWS_LIBRARIES=$prefix PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS PKG_CONFIG_PATH MAKEFLAGS
# The first is the release whose versions Retick is tested with. A mirror may lack some of its sources.
releases=(bookworm trixie)

if [[ $prefix == *[[:space:]]* ]]; then
    echo "Some of these libraries cannot be built in a path with a space; set RETICK_WINDOWS_LIBRARIES to another folder" >&2
    exit 1
fi

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null -o Dir::State::Lists="$work/lists" \
        -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3 "$@"
}

list_sources() {
    local release mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
    if [[ -z $mirror ]]; then
        echo "apt knows no Debian mirror; run apt-get update, or name one in DEBIAN_MIRROR" >&2
        return 1
    fi
    mkdir -p "$work"/{lists,cache/archives}/partial
    for release in "${releases[@]}"; do
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main"
    done >"$work/sources.list"
    private_apt update
    touch "$work/listed"
}

# Unpacks the source package $1, and enters it.
enter_source() {
    local release
    [[ -f $work/listed ]] || list_sources
    for release in "${releases[@]}"; do
        rm -rf "$work/source"
        mkdir "$work/source"
        cd "$work/source"
        if private_apt source --only-source "$1/$release"; then
            cd ./*/
            return
        fi
    done
    false
}

# with_cmake FOLDER OPTION...
with_cmake() {
    cmake -S "$1" -B "$work/source/build" -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build "$work/source/build" --parallel "$jobs"
    cmake --install "$work/source/build" --strip
}

# with_autotools FOLDER OPTION...: of all that it can build, only what is in FOLDER.
with_autotools() {
    autoreconf -fi
    ./configure --host=$host --prefix="$prefix" --disable-dependency-tracking CC=$host-gcc-posix CFLAGS=-O2 "${@:2}"
    make -j"$jobs" -C "$1" install
}

# directly NAME FLAGS SOURCE...: for a library that is a handful of files.
directly() {
    # shellcheck disable=SC2086
    printf '%s\n' "${@:3}" | xargs -P "$jobs" -I FILE $host-gcc-posix -O2 -DNDEBUG -I"$prefix/include" $2 -c FILE -o FILE.o
    rm -f "$prefix/lib/lib$1.a"
    printf '%s.o\n' "${@:3}" | xargs $host-ar rcsD "$prefix/lib/lib$1.a"
}

# describe NAME LIBRARIES [FLAGS]: writes NAME.pc.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I%s %s\nLibs: -L%s %s\n' "$1" "$1" \
        "$(dpkg-parsechangelog -S Version | sed -E 's/^[0-9]+://; s/[^0-9.].*//')" "$prefix/include" "${3:-}" "$prefix/lib" "$2" \
        >"$prefix/lib/pkgconfig/$1.pc"
}

# What is under the LGPL becomes a DLL, which a player can replace. All else is linked in.

build_jansson() {
    with_cmake . -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
}

build_expat() {
    # Debian's patches compare it with 1.
    sed -i 's/#cmakedefine XML_DTD$/& 1/' expat/expat_config.h.cmake
    with_cmake expat -DEXPAT_{BUILD_TOOLS,BUILD_EXAMPLES,BUILD_TESTS,BUILD_DOCS,SHARED_LIBS}=OFF -DCMAKE_C_FLAGS=-DXML_GE=1
    describe expat -lexpat -DXML_STATIC
}

build_libzstd() {
    directly zstd -DZSTD_DISABLE_ASM lib/{common,compress,decompress}/*.c
    cp lib/{zstd,zstd_errors}.h "$prefix/include"
    describe libzstd -lzstd
}

build_libspng() {
    directly spng -DSPNG_STATIC spng/spng.c
    cp spng/spng.h "$prefix/include"
    describe spng "-lspng -lz" -DSPNG_STATIC
}

build_libjpeg-turbo() {
    with_cmake . -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_SIMD=OFF
}

build_freetype() {
    with_cmake . -DFT_REQUIRE_ZLIB=ON -DFT_DISABLE_{BZIP2,PNG,HARFBUZZ,BROTLI}=ON
}

build_harfbuzz() {
    directly harfbuzz "-fno-exceptions -fno-rtti -fno-threadsafe-statics -Wa,-mbig-obj" src/harfbuzz.cc
    mkdir -p "$prefix/include/harfbuzz"
    cp src/hb*.h "$prefix/include/harfbuzz"
    describe harfbuzz -lharfbuzz "-I$prefix/include/harfbuzz"
}

build_fribidi() {
    # The tables come ready, and must not be made again by programs for Windows.
    sed -i '/^BUILT_SOURCES *=/d' lib/Makefile.am
    with_autotools lib --disable-static
    describe fribidi -lfribidi "-I$prefix/include/fribidi"
}

build_libsodium() {
    with_autotools . --disable-shared --disable-ssp --enable-minimal
    describe libsodium -lsodium -DSODIUM_STATIC
}

build_enet() {
    directly enet -Iinclude ./*.c
    cp -r include/enet "$prefix/include"
    describe libenet "-lenet -lws2_32 -lwinmm"
}

build_libsdl2() {
    with_cmake . -DSDL_{SHARED,TEST,AUDIO}=OFF
    describe sdl2 "-lSDL2 -limm32 -lole32 -loleaut32 -lsetupapi -lversion -lwinmm -ldinput8 -luuid" \
        "-I$prefix/include/SDL2 -DSDL_MAIN_HANDLED"
}

build_libogg() {
    with_cmake . -DINSTALL_DOCS=OFF
}

build_libvorbis() {
    with_cmake .
}

build_flac() {
    with_cmake . -DBUILD_{CXXLIBS,PROGRAMS,EXAMPLES,DOCS}=OFF -DINSTALL_MANPAGES=OFF -DWITH_{STACK_PROTECTOR,FORTIFY_SOURCE}=OFF
}

build_opus() {
    with_autotools . --disable-shared --disable-doc --disable-extra-programs --disable-stack-protector CPPFLAGS=-D_FORTIFY_SOURCE=0
}

build_mpg123() {
    with_cmake ports/cmake -DBUILD_{LIBOUT123,PROGRAMS}=OFF
}

# libsndfile reads MP3 only if it could write it too.
build_lame() {
    with_autotools libmp3lame --disable-shared --disable-frontend --disable-decoder
    make -C include install
}

build_libsndfile() {
    with_cmake . -DBUILD_SHARED_LIBS=ON -DBUILD_{PROGRAMS,EXAMPLES}=OFF -DENABLE_{CPACK,PACKAGE_CONFIG}=OFF -DINSTALL_MANPAGES=OFF \
        -DCMAKE_C_FLAGS=-DFLAC__NO_DLL -DCMAKE_C_STANDARD_LIBRARIES=-lshlwapi
    # It would leave a format out without a word.
    [[ $(grep -cE 'define HAVE_(EXTERNAL_XIPH_LIBS|MPEG) 1' "$work/source/build/src/config.h") == 2 ]]
    describe sndfile -lsndfile
}

build_openal-soft() {
    with_cmake . -DALSOFT_{UTILS,EXAMPLES,EAX,BACKEND_DSOUND,EMBED_HRTF_DATA,UPDATE_BUILD_VERSION}=OFF \
        -DALSOFT_INSTALL_{CONFIG,HRTF_DATA,AMBDEC_PRESETS}=OFF -DALSOFT_REQUIRE_WASAPI=ON
    describe openal -lOpenAL32 "-I$prefix/include/AL"
}

# Its licence is written last, and so shows that it is whole.
prepare() {
    local name=$1
    enter_source "$name"
    "build_$name"
    { echo "$name $(dpkg-parsechangelog -S Version), from Debian's source package" && echo && cat debian/copyright; } >"$work/licence"
    mv "$work/licence" "$prefix/licences/$name.txt"
}

# What the system has ready. The Vulkan headers are the same for every system.
copy_packaged() {
    local name
    cp /usr/$host/lib/libz.a "$prefix/lib"
    # Not used where they lie: the generator reads the engine as Linux code, and must not see MinGW's other headers.
    cp /usr/$host/include/{zlib,zconf}.h "$prefix/include"
    printf 'Name: zlib\nDescription: zlib\nVersion: 1.2\nCflags: -I%s\nLibs: -L%s -lz\n' "$prefix"/{include,lib} \
        >"$prefix/lib/pkgconfig/zlib.pc"
    cp -r /usr/include/{vulkan,vk_video,volk.c,volk.h} "$prefix/include"
    for name in libz-mingw-w64 mingw-w64-common gcc-mingw-w64-base; do
        cp "/usr/share/doc/$name/copyright" "$prefix/licences/$name.txt"
    done
}

mkdir -p "$prefix"/{bin,include,lib/pkgconfig,licences} "$work"
exec 9>"$prefix/.lock"
flock 9
[[ -f $prefix/licences/gcc-mingw-w64-base.txt ]] || copy_packaged
for name in jansson expat libzstd libspng libjpeg-turbo freetype harfbuzz fribidi libsodium enet libsdl2 \
    libogg libvorbis flac opus mpg123 lame libsndfile openal-soft; do
    if [[ ! -f $prefix/licences/$name.txt ]]; then
        echo "Building $name for Windows" >&2
        # In the background, since a failure inside would not end a function that is being tested.
        prepare "$name" >"$work/log" 2>&1 &
        if ! wait $!; then
            tail -n 30 "$work/log" >&2
            echo "Could not build $name; $work/log has all that was said" >&2
            exit 1
        fi
    fi
done
rm -rf "$work"
