add_executable(glspv-checks-test main.c scene.c shaders.c buffers.c)
target_link_libraries(glspv-checks-test PRIVATE glspv_static glspv_gpu glspv_check)
target_compile_definitions(glspv-checks-test PRIVATE SHADERS="${CMAKE_CURRENT_SOURCE_DIR}/shaders"
    CORPUS="${PROJECT_SOURCE_DIR}/glsl_corpus")
foreach(suite shaders buffers)
    add_test(NAME checks.${suite} COMMAND glspv-checks-test ${suite})
endforeach()
