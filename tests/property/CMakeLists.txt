add_executable(glspv-test-property
    main.c check.c device.c evaluate.c expressions.c interface.c invocations.c layout.c loops.c
    operators.c patterns.c print.c program.c statements.c types.c workers.c)
target_link_libraries(glspv-test-property PRIVATE glspv_validity glspv_gpu)
# Lavapipe 22 computes wrong values for some programs with buffer references.
add_test(NAME property COMMAND glspv-test-property --disable buffer-references 0 30)
add_test(NAME property.validity COMMAND glspv-test-property --validate-only 1000 150)

# The newest lavapipe needs a newer libstdc++ than the one that the sanitizers load.
if(GLSPV_LAVAPIPE_ROOT AND NOT GLSPV_SANITIZE)
    file(GLOB manifest ${GLSPV_LAVAPIPE_ROOT}/share/vulkan/icd.d/lvp_icd*.json)
    add_test(NAME property.newest_lavapipe COMMAND glspv-test-property 30 60)
    set_tests_properties(property.newest_lavapipe PROPERTIES
        ENVIRONMENT "VK_ICD_FILENAMES=${manifest};GLSPV_DEVICE=lavapipe")
endif()
