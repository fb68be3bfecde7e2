# A project outside glspv's tree, in C alone, as a user would write it. tests/install/run builds it.
cmake_minimum_required(VERSION 3.22)
project(outside C)

if(GLSPV_URL)
    include(FetchContent)
    FetchContent_Declare(glspv GIT_REPOSITORY ${GLSPV_URL} GIT_TAG ${GLSPV_TAG})
    FetchContent_MakeAvailable(glspv)
else()
    find_package(glspv 0.1 REQUIRED)
endif()

add_executable(with_shared compile.c)
target_link_libraries(with_shared PRIVATE glspv::glspv)

add_executable(with_static compile.c)
target_link_libraries(with_static PRIVATE glspv::static)

glspv_add_shaders(shaders SOURCES shaders/tint.frag
    INCLUDE_DIRECTORIES shaders/include OPTIONS -Werror --target-env=vulkan1.1
    DEFINITIONS $<$<BOOL:0>:ALPHA=invalid> "$<$<BOOL:1>:UNUSED;ALPHA=0.5>" "GREATER(a,b)=a>b")

add_executable(embedded embedded.c)
glspv_add_shaders(embedded EMBED SOURCES shaders/tint.frag
    INCLUDE_DIRECTORIES shaders/include DEFINITIONS ALPHA=0.5 OPTIONS --target-env=vulkan1.1)
