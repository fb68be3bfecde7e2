add_test(NAME docs COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py)
set_tests_properties(docs PROPERTIES
    ENVIRONMENT "GLSPV=$<TARGET_FILE:glspv>;GLSPV_MAN_PAGE=${PROJECT_BINARY_DIR}/glspv.1")
