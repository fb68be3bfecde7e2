add_test(NAME consumers.spirv_cross COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/spirv_cross_test.py
    $<TARGET_FILE:glspv> ${PROJECT_SOURCE_DIR}/glsl_corpus)
set_tests_properties(consumers.spirv_cross PROPERTIES LABELS no-sanitizer)
