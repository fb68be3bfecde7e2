# Language standards, warnings, sanitizers and output directories, for this directory and below.

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

if(CMAKE_C_COMPILER_ID STREQUAL MSVC)
    message(FATAL_ERROR "glspv is C23, which MSVC doesn't implement. Use `--preset clang-cl`.")
elseif(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16
        OR CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_LESS 20)
    message(FATAL_ERROR "${CMAKE_C_COMPILER} is version ${CMAKE_C_COMPILER_VERSION}, and glspv "
        "requires GCC 16 or clang 20. Set CC and CXX, or run scripts/run, which installs GCC 16. "
        "Delete ${CMAKE_BINARY_DIR} first.")
endif()

string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME}" Linux GLSPV_LINUX)

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(NOT EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

set(CMAKE_BUILD_RPATH_USE_ORIGIN ON) # so that a build tree can be copied to another machine
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(MSVC) # clang-cl
    add_compile_options(/utf-8)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
    # glslang is built without RTTI, so code that includes its classes can have none either.
    add_compile_options(-Wall -Wextra $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()
if(MINGW) # for C99's printf and strtod, which msvcrt.dll lacks
    add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
elseif(EMSCRIPTEN)
    add_link_options(-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2097152 -Wno-version-check)
endif()

# Restricts `target` to ISO C23, without variable-length arrays. A fused multiply-add would make
# constant folding depend on the processor.
function(glspv_plain_c target)
    set_target_properties(${target} PROPERTIES C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /clang:-ffp-contract=off)
    else()
        set(pedantic $<IF:$<BOOL:${GLSPV_WERROR}>,-pedantic-errors,-pedantic>)
        target_compile_options(${target} PRIVATE
            "$<$<COMPILE_LANGUAGE:C>:${pedantic};-Wvla;-ffp-contract=off>")
    endif()
endfunction()

# Optimization.cmake turns LTO on for chosen targets. The merged static library and the linker's
# --wrap need machine code in the objects, and LTO in each test's link would take minutes.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
set(GLSPV_USE_LTO OFF)
if(GLSPV_LTO AND CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_C_COMPILER_ID STREQUAL GNU
        AND GLSPV_LINUX AND NOT CMAKE_CROSSCOMPILING)
    include(CheckIPOSupported)
    check_ipo_supported(RESULT GLSPV_USE_LTO LANGUAGES C)
endif()
if(GLSPV_USE_LTO OR "${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES -flto)
    add_compile_options(-fno-lto)
    # GCC's driver loads no LTO plugin after -fno-lto, even if -flto follows.
    add_link_options($<$<NOT:$<BOOL:$<TARGET_PROPERTY:GLSPV_LINK_WITH_LTO>>>:-fno-lto>)
endif()

# Programs and libraries must run where the system's libstdc++ is older than the compiler's.
if(GLSPV_STATIC_RUNTIME AND GLSPV_LINUX AND NOT GLSPV_SANITIZE)
    add_link_options("$<$<LINK_LANGUAGE:CXX>:-static-libstdc++;LINKER:--exclude-libs,libstdc++.a>")
endif()

if(GLSPV_WERROR)
    add_compile_options($<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
endif()

if(GLSPV_SANITIZE)
    add_compile_options(-fsanitize=${GLSPV_SANITIZE} -fno-sanitize=vptr -fno-sanitize-recover=all
        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${GLSPV_SANITIZE})
endif()
