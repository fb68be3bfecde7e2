foreach(name header symbols flags files)
    add_test(NAME released_${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
endforeach()
set_tests_properties(released_header PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER})
set_tests_properties(released_symbols PROPERTIES ENVIRONMENT
    "NM=${CMAKE_NM};LIBRARY=$<TARGET_FILE:glspv_shared>;SHADERC=$<TARGET_FILE:glspv_shaderc>")
set_tests_properties(released_flags released_files PROPERTIES ENVIRONMENT GLSPV=$<TARGET_FILE:glspv>)

add_executable(released_client_test client_test.c)
target_link_libraries(released_client_test PRIVATE glspv_shared glspv_gpu glspv_check)
add_test(NAME released_client COMMAND released_client_test)
