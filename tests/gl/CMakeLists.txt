# Each directory of .shader_test files is one test, run under Vulkan's validation layer.
function(add_shader_tests directory)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${directory}/*.shader_test)
    list(JOIN files "\n" lines)
    set(list ${CMAKE_CURRENT_BINARY_DIR}/${directory}.list)
    file(WRITE ${list} "${lines}\n")
    add_test(NAME gl-${directory}
        COMMAND glspv-piglit --validation-layer ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR} ${list})
endfunction()

add_shader_tests(conventions)
set(emulation --on emulate_doubles --on emulate_distances --on emulate_image_atomics)
add_shader_tests(emulation ${emulation})
add_shader_tests(language)
add_shader_tests(linking)
add_shader_tests(robust --robust)
add_shader_tests(separable --on program_binary)
add_shader_tests(strict --on strict)

# Debian's lavapipe has no runtime arrays of descriptors.
if(GLSPV_LAVAPIPE_ROOT AND NOT GLSPV_SANITIZE)
    add_shader_tests(bindless --on strict --on program_binary)
    file(GLOB manifest ${GLSPV_LAVAPIPE_ROOT}/share/vulkan/icd.d/lvp_icd*.json)
    set_tests_properties(gl-bindless PROPERTIES
        ENVIRONMENT "VK_ICD_FILENAMES=${manifest};GLSPV_DEVICE=lavapipe")
endif()

# The same results come by other ways.
function(repeat_shader_tests name directory)
    add_test(NAME gl-${name} COMMAND glspv-piglit --validation-layer ${ARGN}
        ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/${directory}.list)
endfunction()

repeat_shader_tests(conventions-separable conventions --on separable)
repeat_shader_tests(emulation-separable emulation ${emulation} --on separable --on program_binary)
repeat_shader_tests(language-binary language --on program_binary)
repeat_shader_tests(linking-storage linking --on feedback_storage)

add_test(NAME gl-failures
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/failures/run $<TARGET_FILE:glspv-piglit>)

add_executable(glspv-test-doubles doubles_test.c)
target_link_libraries(glspv-test-doubles PRIVATE glspv_static glspv_gpu)
add_test(NAME gl-doubles COMMAND glspv-test-doubles)
