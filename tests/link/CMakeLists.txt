add_executable(link_test
    main.c support.c linking_test.c numbering_test.c rebind_test.c reflection_test.c json_test.c
    program_binary_test.c strict_test.c limits_test.c gl_api_test.c subroutines_test.c)
target_link_libraries(link_test PRIVATE glspv_static glspv_check)
target_compile_definitions(link_test PRIVATE
    NPM_DECLARATIONS="${PROJECT_SOURCE_DIR}/src/web/package/index.d.ts")
add_test(NAME link COMMAND link_test)

# Rewrites whose results only running them can check.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} programs/*.shader_test)
list(JOIN programs "\n" lines)
set(list ${CMAKE_CURRENT_BINARY_DIR}/programs.list)
file(WRITE ${list} "${lines}\n")
add_test(NAME link-programs
    COMMAND glspv-piglit --validation-layer ${CMAKE_CURRENT_SOURCE_DIR} ${list})
