add_test(NAME translator_includes
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/includes_test.py ${PROJECT_SOURCE_DIR}/src/translator)

add_test(NAME features
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/features_test.py ${PROJECT_BINARY_DIR}/glspv)

# The validation layer reads and writes a cache of shaders unless it is told not to.
add_test(NAME features.pipelines
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/pipelines_test.py ${PROJECT_BINARY_DIR}/glspv
        ${GLSPV_VK_XML} glsl_corpus tests/cases/features tests/cases/nonuniform
        tests/cases/small-types tests/cases/memory-model
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(features.pipelines PROPERTIES
    ENVIRONMENT VK_LAYER_DISABLES=VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT)
