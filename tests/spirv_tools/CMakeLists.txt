add_test(NAME spirv_tools COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:glspv>)
