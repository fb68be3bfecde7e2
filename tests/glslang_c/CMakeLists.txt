add_test(NAME glslang_c_exports COMMAND ${PROJECT_SOURCE_DIR}/tests/api/exports
    $<TARGET_FILE:glspv_glslang_c> glslang_ ${PROJECT_SOURCE_DIR}/src/glslang_c/abi.h)

if(NOT GLSPV_GLSLANG16_ROOT)
    message(STATUS "Leaving out the client of glslang's C interface, which needs GLSPV_GLSLANG16_ROOT")
    return()
endif()

set(real ${GLSPV_GLSLANG16_ROOT}/lib/libglslang.so
    ${GLSPV_GLSLANG16_ROOT}/lib/libglslang-default-resource-limits.so)

# One build of the client, linked against each library.
add_library(glslang_c_client OBJECT client.c client_test.c ../api/suite.c)
target_include_directories(glslang_c_client SYSTEM PRIVATE ${GLSPV_GLSLANG16_ROOT}/include)
target_link_libraries(glslang_c_client PUBLIC glspv_check)
add_executable(glslang_c_client_test)
target_link_libraries(glslang_c_client_test PRIVATE glslang_c_client glspv_glslang_c)
add_test(NAME glslang_c_client
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:glslang_c_client_test>)

if(NOT GLSPV_SANITIZE)
    add_executable(glslang_c_real_test)
    target_link_libraries(glslang_c_real_test PRIVATE glslang_c_client ${real})
    add_test(NAME glslang_c_real COMMAND glslang_c_real_test --real)
    add_test(NAME glslang_c_functions
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/functions $<TARGET_FILE:glspv_glslang_c> ${real})
endif()
