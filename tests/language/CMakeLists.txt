# The rules of GLSL, and the tables of built-ins, as glspv's own parser has them.
add_executable(glspv-language-test rules.c tables.c main.c)
target_link_libraries(glspv-language-test PRIVATE glspv_static glspv_check)
add_test(NAME language.rules COMMAND glspv-language-test)

add_executable(glspv-signatures signatures.c)
target_link_libraries(glspv-signatures PRIVATE glspv_static)

set(folded ${CMAKE_CURRENT_BINARY_DIR}/folded)
add_test(NAME language.write_constants COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/constants.py ${folded})
add_test(NAME language.constants COMMAND glspv-test-shaders --compiler=$<TARGET_FILE:glspv> ${folded})
set_tests_properties(language.write_constants PROPERTIES FIXTURES_SETUP folded)
set_tests_properties(language.constants PROPERTIES FIXTURES_REQUIRED folded)

# glslang's parser gets these wrong, so they aren't among the cases that run through both.
add_test(NAME language.cases COMMAND glspv-test-shaders --compiler=$<TARGET_FILE:glspv> cases
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

add_test(NAME language.extensions
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/extensions_test.py $<TARGET_FILE:glspv>)
set_tests_properties(language.extensions PROPERTIES LABELS no-sanitizer)

add_test(NAME language.unvalidated
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/unvalidated_test.py $<TARGET_FILE:glspv>)
