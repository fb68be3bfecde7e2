# A locale with a decimal comma. localedef fails for the categories that it leaves out.
set(locale ${CMAKE_CURRENT_BINARY_DIR}/locales/comma)
add_custom_command(OUTPUT ${locale}/LC_NUMERIC
    COMMAND ${CMAKE_COMMAND} -E make_directory ${locale}
    COMMAND localedef --quiet -c -f locale/ascii -i locale/comma ${locale} || test -f ${locale}/LC_NUMERIC
    DEPENDS locale/ascii locale/comma
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

add_executable(glspv-frontend-test main.c preprocessor.c diagnostics.c gl_dialect.c limits.c
    embedding.c  ${locale}/LC_NUMERIC)
target_link_libraries(glspv-frontend-test PRIVATE glspv_static glspv_check)
target_compile_definitions(glspv-frontend-test PRIVATE
    LOCALES="${CMAKE_CURRENT_BINARY_DIR}/locales")
add_dependencies(glspv_thread_tests glspv-frontend-test)
foreach(suite preprocessor diagnostics gl_dialect limits memory threads)
    add_test(NAME frontend.${suite} COMMAND glspv-frontend-test ${suite})
endforeach()
set_tests_properties(frontend.memory PROPERTIES LABELS no-sanitizer)
set_tests_properties(frontend.threads PROPERTIES LABELS threads)
