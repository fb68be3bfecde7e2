# Builds inside glspv's tree, or alone against an installed glspv.
if(NOT TARGET glspv::glspv)
    cmake_minimum_required(VERSION 3.22)
    project(glspv-example C)
    find_package(glspv REQUIRED)
    find_package(Vulkan REQUIRED)
endif()

add_executable(glspv-example-compute compute.c)
target_link_libraries(glspv-example-compute PRIVATE glspv::glspv Vulkan::Vulkan)

add_test(NAME example-compute COMMAND glspv-example-compute "x * x + 1")
set_tests_properties(example-compute PROPERTIES PASS_REGULAR_EXPRESSION "^1 2 5 10 17 26 37 50\n$")
# On some processors lavapipe leaks a block when it is unloaded.
set_tests_properties(example-compute PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
