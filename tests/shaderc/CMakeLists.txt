add_test(NAME shaderc_exports COMMAND ${PROJECT_SOURCE_DIR}/tests/api/exports
    $<TARGET_FILE:glspv_shaderc> shaderc_ ${PROJECT_SOURCE_DIR}/src/shaderc/abi.h)

find_path(GLSPV_SHADERC_INCLUDE_DIR shaderc/shaderc.h)
if(GLSPV_SHADERC_INCLUDE_DIR)
    add_executable(shaderc_client_test client_test.c ../api/suite.c)
    target_include_directories(shaderc_client_test PRIVATE ${GLSPV_SHADERC_INCLUDE_DIR})
    target_link_libraries(shaderc_client_test PRIVATE glspv_shaderc glspv_check)
    add_test(NAME shaderc_client COMMAND shaderc_client_test)
else()
    add_test(NAME shaderc_client COMMAND sh -c "echo 'This test needs libshaderc-dev.'; exit 1")
endif()
