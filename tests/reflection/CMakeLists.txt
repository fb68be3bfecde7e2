set(shader ${CMAKE_CURRENT_SOURCE_DIR}/layouts.comp)
add_custom_command(OUTPUT layouts.h layouts.inc
    COMMAND glspv --target-env=vulkan1.2 -mfmt=c ${shader} -o layouts.inc --reflect-header layouts.h
    DEPENDS glspv ${shader} VERBATIM)

add_executable(reflection_buffers_test buffers_test.c layouts.h layouts.inc)
target_include_directories(reflection_buffers_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(reflection_buffers_test PRIVATE glspv_gpu glspv_check)
add_test(NAME reflection_buffers COMMAND reflection_buffers_test)
