add_test(NAME architecture COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/includes_test.py)
add_test(NAME argument_order COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/order_test.py)
set_tests_properties(argument_order PROPERTIES LABELS no-sanitizer)
