foreach(name binding_shift drop_in files options preprocess reflection_header reflection_tree
        response_file robust threads validator
        validator_output variants)
    add_test(NAME cli_${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
    set_tests_properties(cli_${name} PROPERTIES ENVIRONMENT GLSPV=$<TARGET_FILE:glspv>)
endforeach()
set_tests_properties(cli_threads PROPERTIES LABELS threads)
add_dependencies(glspv_thread_tests glspv)
set_property(TEST cli_reflection_header APPEND PROPERTY ENVIRONMENT CC=${CMAKE_C_COMPILER})
