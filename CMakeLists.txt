cmake_minimum_required(VERSION 3.22)
project(glspv VERSION 0.1.0 DESCRIPTION "GLSL to SPIR-V compiler" LANGUAGES C CXX)

option(GLSPV_BUILD_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(GLSPV_WERROR "Treat compiler warnings as errors" OFF)
set(GLSPV_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
set(GLSPV_GLSLANG_ROOT "" CACHE PATH "Prefix of the glslang to use in place of the system's")

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

function(glspv_add_folders)
    list(TRANSFORM ARGN APPEND /CMakeLists.txt OUTPUT_VARIABLE patterns)
    foreach(pattern IN LISTS patterns)
        file(GLOB lists CONFIGURE_DEPENDS ${pattern})
        foreach(list IN LISTS lists)
            cmake_path(GET list PARENT_PATH folder)
            add_subdirectory(${folder})
        endforeach()
    endforeach()
endfunction()

glspv_add_folders(src/cli src/shaderc)

if(GLSPV_BUILD_TESTS)
    include(cmake/TestDependencies.cmake)
    if(GLSPV_TEST_DEPENDENCIES_FOUND)
        enable_testing()
        add_custom_target(glspv_thread_tests) # what the tests labelled `threads` need
        glspv_add_folders(examples/* tests bench)
    endif()
endif()
