find_package(PkgConfig REQUIRED)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)

add_executable(glspv-test-shaders main.c case.c check.c execute.c needs.c not_run.c util.c)
target_compile_definitions(glspv-test-shaders PRIVATE _GNU_SOURCE
    RUNNER_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}" SPIRV_TOOLS_ROOT="${GLSPV_SPIRV_TOOLS_ROOT}")
target_link_libraries(glspv-test-shaders PRIVATE glspv_gpu PkgConfig::pcre2)

function(add_shader_test name)
    add_test(NAME ${name}
        COMMAND glspv-test-shaders --compiler=${PROJECT_BINARY_DIR}/glspv ${ARGN}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

add_shader_test(shaders.cases tests/cases)
add_shader_test(shaders.corpus glsl_corpus)
# Debug info keeps locals as variables, and SPIR-V 1.4 and later change how composites are copied.
add_shader_test(shaders.debug "--flags=-gV --target-env=vulkan1.2" tests/cases glsl_corpus)

add_shader_test(shaders.optimized --flags=-O tests/cases glsl_corpus)

# The newest lavapipe needs a newer libstdc++ than the one that the sanitizers load.
if(GLSPV_LAVAPIPE_ROOT AND NOT GLSPV_SANITIZE)
    file(GLOB manifest ${GLSPV_LAVAPIPE_ROOT}/share/vulkan/icd.d/lvp_icd*.json)
    if(NOT manifest)
        message(FATAL_ERROR "${GLSPV_LAVAPIPE_ROOT} has no lavapipe.")
    endif()
    add_shader_test(shaders.newest_lavapipe tests/cases)
    set_tests_properties(shaders.newest_lavapipe PROPERTIES
        ENVIRONMENT "VK_ICD_FILENAMES=${manifest};GLSPV_DEVICE=lavapipe")
endif()

# No variant of this file can run on lavapipe, so none may pass.
add_shader_test(shaders.runner.not-run tests/runner/not-run.comp)
set_tests_properties(shaders.runner.not-run PROPERTIES ENVIRONMENT GLSPV_DEVICE=lavapipe
    PASS_REGULAR_EXPRESSION "\n0 passed, 0 failed, 0 known failures, 4 not run")

add_shader_test(shaders.runner.no-device-list --not-run-lists=tests/runner/expected_failures
    tests/runner/not-run.comp)
set_tests_properties(shaders.runner.no-device-list PROPERTIES
    PASS_REGULAR_EXPRESSION "does not exist; [^\n]*--record-not-run.*\n0 passed, 4 failed")

# The runner must fail each of these files, for the reason that the file names.
file(GLOB failing_cases CONFIGURE_DEPENDS expected_failures/*)
foreach(file IN LISTS failing_cases)
    get_filename_component(name "${file}" NAME_WE)
    file(STRINGS "${file}" reason REGEX "^// Fails with: ")
    string(REPLACE "// Fails with: " "" reason "${reason}")
    add_shader_test(shaders.runner.${name} "${file}")
    set_tests_properties(shaders.runner.${name} PROPERTIES
        PASS_REGULAR_EXPRESSION "FAIL [^\n]*${reason}.* passed, 1 failed")
endforeach()
