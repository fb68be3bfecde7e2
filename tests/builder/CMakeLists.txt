add_executable(glspv-test-builder builder_test.c)
target_link_libraries(glspv-test-builder PRIVATE glspv_static glspv_check)
add_test(NAME builder COMMAND glspv-test-builder)
