# shellcheck shell=bash
# Dependency installation and building, for the scripts, bench/run and CI. CMakePresets.json has the
# build configurations.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}
mkdir -p "$cache"

# Installs those of the named Debian packages that are missing. Concurrent calls are serialized.
install_packages() (
    command -v apt-get >/dev/null || return 0 # CMake reports whatever is missing.
    local package missing=() sudo=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) != *i\ * ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0
    exec 9>"$cache/glspv-apt.lock"
    flock 9
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq >&2 </dev/null || echo "Using the cached package lists." >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2 </dev/null
)

find_conda() {
    command -v micromamba || command -v mamba || command -v conda
}

# install_conda PREFIX PACKAGES FILE: installs PACKAGES from conda-forge, unless PREFIX has FILE.
install_conda() {
    local prefix=$1 packages=$2 file=$3 conda specs
    [[ ! -e $prefix/$file ]] || return 0
    if ! conda=$(find_conda); then
        echo "error: $packages must be installed from conda-forge. Install micromamba or conda," \
            "and run this script again." >&2
        return 1
    fi
    read -ra specs <<<"$packages"
    echo "Installing $packages in $prefix" >&2
    "$conda" create -y -q -p "$prefix" -c conda-forge "${specs[@]}" >&2 </dev/null
}

# install_optional_conda VARIABLE NAME PACKAGES FILE: installs PACKAGES in the cache directory, and
# exports their prefix as VARIABLE, which CMake reads. Does nothing if VARIABLE is already set, or
# if there is no conda.
install_optional_conda() {
    local variable=$1 prefix=$cache/glspv-$2 packages=$3 file=$4
    [[ -z ${!variable+set} ]] || return 0
    [[ -e $prefix/$file ]] || find_conda >/dev/null || return 0
    if install_conda "$prefix" "$packages" "$file"; then
        export "$variable=$prefix"
    else
        echo "Continuing without $packages." >&2
    fi
}

# has_version MINIMUM COMMAND...: tests the first version number that COMMAND prints.
has_version() {
    local version
    version=$("${@:2}" 2>/dev/null) && [[ $version =~ [0-9]+(\.[0-9]+)* ]] &&
        printf '%s\n' "$1" "${BASH_REMATCH[0]}" | sort -C -V
}

# prepend_conda_program NAME PACKAGES PROGRAM...: puts only the PROGRAMs first in PATH, so that the
# other programs of the prefix don't hide the system's, and CMake doesn't search its libraries.
prepend_conda_program() {
    local prefix=$cache/glspv-$1 program
    install_conda "$prefix" "$2" "bin/$3" || return
    mkdir -p "$prefix/selected/bin"
    for program in "${@:3}"; do
        ln -sf "$prefix/bin/$program" "$prefix/selected/bin"
    done
    export PATH=$prefix/selected/bin:$PATH
}

install_cmake() {
    install_packages ninja-build || return
    has_version 4.4 cmake --version || prepend_conda_program cmake-4.4 cmake=4.4 cmake ctest cpack ||
        return
    if [[ ! -e $root/build/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
    fi
}

install_node() {
    has_version 26 node --version || prepend_conda_program nodejs-26 nodejs=26 node npm npx
}

# Puts GCC 16 in PATH, unless CC selects a compiler. --sysroot=/ gives conda-forge's GCC the
# system's C library, against which the other dependencies are built.
install_gcc() {
    if [[ ${CC:-} || $OSTYPE != linux* ]] || has_version 16 cc -dumpfullversion; then
        return 0
    fi
    local prefix=$cache/glspv-gcc-16 name
    install_conda "$prefix" 'gcc=16 gxx=16' bin/g++ || return
    mkdir -p "$prefix/selected/bin"
    for name in cc:gcc gcc:gcc c++:g++ g++:g++; do
        local wrapper=$prefix/selected/bin/${name%:*}
        [[ ! -x $wrapper ]] || continue
        printf '#!/usr/bin/env bash\nexec %q --sysroot=/ "$@"\n' "$prefix/bin/${name#*:}" >"$wrapper"
        chmod +x "$wrapper"
    done
    export PATH=$prefix/selected/bin:$PATH
}

# SPIRV-Headers has a prefix of its own: beside SPIRV-Tools it would force an older release of that.
install_build_packages() {
    install_packages gcc g++ libc6-dev binutils glslang-dev spirv-headers spirv-tools \
        libjansson-dev ninja-build && install_cmake && install_gcc &&
        install_optional_conda GLSPV_SPIRV_TOOLS_ROOT spirv-tools-2026.4 spirv-tools=2026.4 \
            bin/spirv-val &&
        install_optional_conda GLSPV_SPIRV_HEADERS_ROOT spirv-headers-1.4.350 spirv-headers=1.4.350 \
            include/spirv/unified1/spirv.h
}

install_test_packages() {
    install_packages check pkgconf libpcre2-dev libvulkan-dev mesa-vulkan-drivers \
        vulkan-validationlayers glslc glslang-tools libshaderc-dev spirv-cross python3 git make ||
        return
    install_optional_conda GLSPV_REGISTRY_ROOT registry-1.4.350 \
        'spirv-headers=1.4.350 libvulkan-headers=1.4.341' share/vulkan/registry/vk.xml
    install_optional_conda GLSPV_LAVAPIPE_ROOT lavapipe-26.2 mesa-lavapipe=26.2 lib/libvulkan_lvp.so
    install_optional_conda GLSPV_GLSLANG16_ROOT glslang-16.6.0 glslang=16.6.0 lib/libglslang.so
    install_optional_conda GLSPV_NEOVIM_ROOT neovim-0.12 nvim=0.12 bin/nvim
}

install_glslang13() {
    export GLSPV_GLSLANG_ROOT=$cache/glspv-glslang-13.1.1
    install_conda "$GLSPV_GLSLANG_ROOT" glslang=13.1.1 lib/libglslang.so
}

# install_cross_toolchain PRESET: installs the preset's compiler, C library and emulator.
install_cross_toolchain() {
    local clang=(clang-22 lld-22 llvm-22) prefix
    install_packages spirv-headers && install_cmake || return
    case $1 in
    windows) install_packages "${clang[@]}" gcc-mingw-w64-x86-64-win32 wine64 ;; # for its libgcc
    arm64) install_packages "${clang[@]}" libc6-dev-arm64-cross libgcc-12-dev-arm64-cross qemu-user ;;
    musl) install_packages musl-dev llvm-22 && install_gcc ;;
    macos) prepend_conda_program zig-0.15.2 zig=0.15.2 zig ;;
    wasm)
        prefix=$cache/glspv-emscripten-4.0.9
        export EMSCRIPTEN=$prefix/lib/emscripten-4.0.9 EMSDK_PYTHON=$prefix/bin/python3
        # That package depends on Binaryen 117, which rejects the flags of an optimized link.
        export EM_BINARYEN_ROOT=$cache/glspv-binaryen-121
        install_conda "$prefix" emscripten=4.0.9 bin/emcc &&
            install_conda "$EM_BINARYEN_ROOT" binaryen=121 bin/wasm-opt && install_node
        ;;
    esac
}

# build DIRECTORY [TARGET...]
build() {
    local directory=$1
    shift
    cmake --build "$directory" --parallel "$(nproc)" --target "${@:-all}"
}
