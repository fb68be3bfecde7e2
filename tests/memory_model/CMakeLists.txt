file(GLOB shaders CONFIGURE_DEPENDS *.comp)
add_test(NAME memory_model
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/compare" "${PROJECT_BINARY_DIR}/glspv" ${shaders})
