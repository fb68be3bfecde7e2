# The tests' small Vulkan harness stands in for an application's own.
add_executable(glspv-example-checks checks.c)
target_link_libraries(glspv-example-checks PRIVATE glspv::glspv glspv_gpu)

add_test(NAME example-checks COMMAND glspv-example-checks blur.comp
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(example-checks PROPERTIES PASS_REGULAR_EXPRESSION
    "^blur.comp:15:23: error: index 64 is out of bounds for 'weights' .length 64., in invocation .[0-9]+, 0, 0., and 511 more times\n$")
