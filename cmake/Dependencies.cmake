# What the product uses, as the targets glspv_spirv_headers, glspv_glslang, glspv_spirv_tools and
# glspv_jansson. The last three are empty unless GLSPV_HAS_GLSLANG, GLSPV_HAS_SPIRV_TOOLS and
# GLSPV_HAS_JANSSON are 1. The packages' own CMake files aren't used: glslang's would link its
# SPIR-V generator and HLSL parser.

set(THREADS_PREFER_PTHREAD_FLAG ON)
if(NOT WIN32 AND NOT EMSCRIPTEN) # one has its own, and the other would need shared memory
    find_package(Threads REQUIRED)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Glslang.cmake)
set(GLSPV_HAS_GLSLANG 0)
if(GLSPV_GLSLANG_VERSION)
    set(GLSPV_HAS_GLSLANG 1)
endif()

# These headers are the same for every target, so a cross build takes a copy of the host's, away
# from the rest of the host's headers.
find_path(headers spirv/unified1/spirv.h HINTS ${GLSPV_SPIRV_HEADERS_ROOT}
    PATHS /usr /usr/local /opt/homebrew PATH_SUFFIXES include CMAKE_FIND_ROOT_PATH_BOTH NO_CACHE)
if(NOT headers)
    message(FATAL_ERROR "spirv/unified1/spirv.h was not found. Install spirv-headers, name its "
        "prefix in GLSPV_SPIRV_HEADERS_ROOT, or run scripts/run, which installs all that is missing.")
endif()
if(CMAKE_CROSSCOMPILING)
    file(COPY ${headers}/spirv DESTINATION ${PROJECT_BINARY_DIR}/spirv-headers
        FILES_MATCHING PATTERN *.h)
    set(headers ${PROJECT_BINARY_DIR}/spirv-headers)
endif()
add_library(glspv_spirv_headers INTERFACE IMPORTED GLOBAL)
target_include_directories(glspv_spirv_headers INTERFACE ${headers})

# The headers have no release number, so test for the names that an older release needs backported.
file(READ ${headers}/spirv/unified1/spirv.h header_text)
file(STRINGS ${PROJECT_SOURCE_DIR}/src/builder/spirv_backports.h missing_names REGEX "^#define Spv")
list(TRANSFORM missing_names REPLACE "^#define ([^ ]+) .*" "\\1")
string(REGEX MATCHALL "Spv[A-Za-z0-9_]+" header_names "${header_text}")
list(REMOVE_ITEM missing_names ${header_names})
if(NOT missing_names)
    target_compile_definitions(glspv_spirv_headers INTERFACE GLSPV_HAS_SPIRV_HEADERS_1_4_350)
endif()

# Fills `target` from a header and libraries, if the option GLSPV_<part> is on and all are found.
# Static libraries come first: they cost nothing to load, and leave a package with no dependency.
function(glspv_import target part users header)
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    set(GLSPV_HAS_${part} 0 PARENT_SCOPE)
    if(NOT GLSPV_${part})
        return()
    endif()
    find_path(${target}_directory ${header} NO_CACHE)
    set(files "")
    foreach(name IN LISTS ARGN)
        find_library(file_of_${name} NAMES lib${name}.a ${name} NO_CACHE)
        list(APPEND files ${file_of_${name}})
    endforeach()
    if("${${target}_directory};${files}" MATCHES -NOTFOUND)
        message(STATUS "Leaving out ${users}: ${header} or its library was not found.")
        return()
    endif()
    target_include_directories(${target} INTERFACE ${${target}_directory})
    target_link_libraries(${target} INTERFACE ${files})
    set(GLSPV_HAS_${part} 1 PARENT_SCOPE)
endfunction()

set(GLSPV_BUNDLED_LIBRARIES "")
if(GLSPV_SPIRV_TOOLS AND GLSPV_SPIRV_TOOLS_ROOT)
    include(${CMAKE_CURRENT_LIST_DIR}/SpirvTools.cmake)
else()
    glspv_import(glspv_spirv_tools SPIRV_TOOLS "validation, assembly and --spirv-opt"
        spirv-tools/libspirv.h SPIRV-Tools-opt SPIRV-Tools)
endif()
glspv_import(glspv_jansson JANSSON "--reflect and --check" jansson.h jansson)

# With glibc, the C++ dependencies are in a module that is loaded on first use. Elsewhere the users'
# libraries link them.
set(GLSPV_LANGUAGE C) # to link those libraries with
set(GLSPV_LINKED_DEPENDENCIES glspv_jansson)
set(GLSPV_HAS_COMPONENT_MODULE OFF)
if(GLSPV_HAS_GLSLANG OR GLSPV_HAS_SPIRV_TOOLS)
    enable_language(CXX)
    include(CheckSymbolExists)
    check_symbol_exists(__GLIBC__ stdlib.h GLSPV_HAS_GLIBC)
    if(GLSPV_HAS_GLIBC)
        set(GLSPV_HAS_COMPONENT_MODULE ON)
    else()
        set(GLSPV_LANGUAGE CXX)
        list(PREPEND GLSPV_LINKED_DEPENDENCIES glspv_glslang glspv_spirv_tools)
    endif()
endif()

# The library files of GLSPV_LINKED_DEPENDENCIES: all, and by kind.
set(GLSPV_LIBRARY_FILES "")
foreach(target IN LISTS GLSPV_LINKED_DEPENDENCIES)
    get_property(libraries TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(APPEND GLSPV_LIBRARY_FILES ${libraries})
endforeach()
list(FILTER GLSPV_LIBRARY_FILES EXCLUDE REGEX "::")
set(GLSPV_ARCHIVES ${GLSPV_LIBRARY_FILES})
set(GLSPV_SHARED_OBJECTS ${GLSPV_LIBRARY_FILES})
list(FILTER GLSPV_ARCHIVES INCLUDE REGEX "\\.a$")
list(FILTER GLSPV_SHARED_OBJECTS INCLUDE REGEX "\\.so$")
