add_executable(glspv-test-types types_test.c)
target_link_libraries(glspv-test-types PRIVATE glspv_static glspv_check)
add_test(NAME types COMMAND glspv-test-types)

add_executable(glspv-test-elementary elementary_test.c)
target_link_libraries(glspv-test-elementary PRIVATE glspv_static glspv_check)
add_test(NAME elementary COMMAND glspv-test-elementary)
