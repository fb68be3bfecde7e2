# The second parser, and the two side by side. These tests have the label `glslang`, and
# glspv_glslang_tests builds what they need.
if(NOT GLSPV_GLSLANG_VERSION)
    return()
endif()
string(REGEX MATCH "^[0-9]+" release ${GLSPV_GLSLANG_VERSION})

function(add_parser_test name labels)
    add_test(NAME parsers.${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(parsers.${name} PROPERTIES LABELS "glslang;${labels}")
endfunction()

add_executable(glspv-test-adapter adapter_test.c failing_new.cpp)
add_executable(glspv-test-coverage coverage_test.cpp)
target_link_libraries(glspv-test-adapter PRIVATE glspv_static glspv_check)
target_link_libraries(glspv-test-coverage PRIVATE glspv_static)
add_dependencies(glspv_thread_tests glspv-test-adapter)
add_custom_target(glspv_glslang_tests DEPENDS
    glspv glspv-test-adapter glspv-test-coverage glspv-test-shaders glspv-test-property)

add_parser_test(adapter threads glspv-test-adapter)
add_parser_test(coverage "" glspv-test-coverage)
add_parser_test(corpus "" python3 -B tests/parsers/corpus_test.py ${PROJECT_BINARY_DIR}/glspv)

# Most of their time is glslang's start, in which the sanitizers can see nothing.
add_parser_test(cases no-sanitizer glspv-test-shaders --compiler=${PROJECT_BINARY_DIR}/glspv
    --glslang=${release} tests/cases glsl_corpus)
add_parser_test(property no-sanitizer glspv-test-property --glslang
    --disable buffer-references 100 20)

if(release EQUAL 12)
    add_executable(glspv-test-prototypes prototypes_test.cpp)
    target_link_libraries(glspv-test-prototypes PRIVATE glspv_static)
    add_dependencies(glspv_glslang_tests glspv-test-prototypes)
    add_parser_test(prototypes no-sanitizer glspv-test-prototypes tests/parsers/prototypes.list)
endif()
