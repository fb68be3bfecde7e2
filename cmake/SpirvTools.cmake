# Fills the target glspv_spirv_tools from GLSPV_SPIRV_TOOLS_ROOT. The prefix's shared libraries are
# copied to the build directory, and listed in GLSPV_BUNDLED_LIBRARIES, which are installed. So
# neither tree depends on the prefix.

set(only_root PATHS ${GLSPV_SPIRV_TOOLS_ROOT} PATH_SUFFIXES include ${CMAKE_INSTALL_LIBDIR} lib
    NO_DEFAULT_PATH NO_CACHE)
find_path(tools_include spirv-tools/optimizer.hpp ${only_root})
find_library(tools_optimizer SPIRV-Tools-opt ${only_root})
find_library(tools_core SPIRV-Tools ${only_root})
if(NOT tools_include OR NOT tools_optimizer OR NOT tools_core)
    message(FATAL_ERROR "${GLSPV_SPIRV_TOOLS_ROOT} has no SPIRV-Tools. Install it with\n"
        "  micromamba create -p ${GLSPV_SPIRV_TOOLS_ROOT} -c conda-forge spirv-tools\n"
        "or use the system's, with -DGLSPV_SPIRV_TOOLS_ROOT=")
endif()
message(STATUS "Found SPIRV-Tools: ${tools_core}")

# The prefix may have other packages' headers too, which must not hide the system's.
set(include_directory ${PROJECT_BINARY_DIR}/spirv-tools-include)
file(MAKE_DIRECTORY ${include_directory})
file(CREATE_LINK ${tools_include}/spirv-tools ${include_directory}/spirv-tools SYMBOLIC COPY_ON_ERROR)

add_library(glspv_spirv_tools INTERFACE IMPORTED GLOBAL)
target_include_directories(glspv_spirv_tools INTERFACE ${include_directory})
foreach(library ${tools_optimizer} ${tools_core})
    if(library MATCHES "/([^/]*\\.so)$")
        set(copy ${PROJECT_BINARY_DIR}/${CMAKE_MATCH_1})
        file(COPY_FILE ${library} ${copy} ONLY_IF_DIFFERENT)
        list(APPEND GLSPV_BUNDLED_LIBRARIES ${copy})
        set(library ${copy})
    endif()
    target_link_libraries(glspv_spirv_tools INTERFACE ${library})
endforeach()
set(GLSPV_HAS_SPIRV_TOOLS 1)
