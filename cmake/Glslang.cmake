# Looks for a glslang to be the second parser. glspv_glslang is its library, or empty; and
# GLSPV_GLSLANG_VERSION is its version, or empty.

add_library(glspv_glslang INTERFACE IMPORTED GLOBAL)
set(GLSPV_GLSLANG_VERSION "")

# Leaves the calling function. It is an error only if the user has named the glslang.
macro(glspv_omit_glslang reason)
    if(GLSPV_GLSLANG_ROOT)
        message(FATAL_ERROR "${reason}\n"
            "GLSPV_GLSLANG_ROOT must hold glslang 12.0.0 to 13.1.1, the last release that installs "
            "the headers of its syntax tree. Leave it empty to go without, or:\n"
            "  micromamba create -p DIR -c conda-forge glslang=13.1.1\n")
    endif()
    message(STATUS "Leaving out --parser=glslang, which needs glslang 12 or 13. ${reason}")
    return()
endmacro()

# Nothing here is cached, so that changing GLSPV_GLSLANG_ROOT is enough to change glslang.
function(glspv_find_glslang)
    if(NOT GLSPV_LINUX)
        glspv_omit_glslang("It is for Linux only.")
    endif()
    set(only_root "")
    if(GLSPV_GLSLANG_ROOT)
        set(only_root PATHS ${GLSPV_GLSLANG_ROOT} PATH_SUFFIXES include ${CMAKE_INSTALL_LIBDIR} lib
            NO_DEFAULT_PATH)
    endif()

    find_path(glslang_include glslang/build_info.h ${only_root} NO_CACHE)
    if(NOT glslang_include)
        glspv_omit_glslang("glslang's headers were not found.")
    endif()
    file(STRINGS ${glslang_include}/glslang/build_info.h version
        REGEX "define GLSLANG_VERSION_(MAJOR|MINOR|PATCH) ")
    list(TRANSFORM version REPLACE ".* " "")
    list(JOIN version . version)
    if(version VERSION_LESS 12 OR version VERSION_GREATER_EQUAL 14)
        glspv_omit_glslang("The glslang in ${glslang_include} is version ${version}.")
    endif()
    if(NOT EXISTS ${glslang_include}/glslang/MachineIndependent/localintermediate.h)
        glspv_omit_glslang("The glslang in ${glslang_include} lacks the tree's headers.")
    endif()

    find_library(glslang_library glslang ${only_root} NO_CACHE)
    if(NOT glslang_library)
        glspv_omit_glslang("The headers in ${glslang_include} have no glslang library.")
    endif()
    cmake_path(GET glslang_library PARENT_PATH directory)
    set(libraries ${glslang_library})
    if(glslang_library MATCHES "\\.a$")
        # OGLCompiler and MachineIndependent refer to each other.
        foreach(part MachineIndependent GenericCodeGen OGLCompiler MachineIndependent OSDependent)
            if(EXISTS ${directory}/lib${part}.a)
                list(APPEND libraries ${directory}/lib${part}.a)
            endif()
        endforeach()
    endif()

    # The prefix may hold other packages' headers too, which must not hide the system's.
    set(include_dir ${PROJECT_BINARY_DIR}/glslang-${version})
    file(MAKE_DIRECTORY ${include_dir})
    file(CREATE_LINK ${glslang_include}/glslang ${include_dir}/glslang SYMBOLIC)

    target_include_directories(glspv_glslang INTERFACE ${include_dir})
    # The packages are built so, and inline functions in the headers must match the library's.
    target_compile_definitions(glspv_glslang INTERFACE ENABLE_HLSL)
    target_link_libraries(glspv_glslang INTERFACE ${libraries} Threads::Threads)
    message(STATUS "Found glslang ${version}: ${glslang_library}")
    set(GLSPV_GLSLANG_VERSION ${version} PARENT_SCOPE)
endfunction()

if(GLSPV_GLSLANG)
    glspv_find_glslang()
endif()
