add_test(NAME warnings COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/warnings_test.py)
set_tests_properties(warnings PROPERTIES ENVIRONMENT GLSPV=$<TARGET_FILE:glspv>)
