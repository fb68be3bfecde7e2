glspv_declare_prefix(GLSPV_NEOVIM_ROOT "Prefix of Neovim 0.11 or later, to test the language server")

add_test(NAME lsp_protocol COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/protocol_test.py)
set_tests_properties(lsp_protocol PROPERTIES ENVIRONMENT GLSPV=$<TARGET_FILE:glspv>)

# It wraps the allocator, which the sanitizers replace and a shared Jansson would bypass.
if(NOT GLSPV_SANITIZE AND NOT GLSPV_SHARED_OBJECTS)
    add_executable(lsp_memory_test memory_test.c)
    target_link_libraries(lsp_memory_test PRIVATE glspv_lsp Threads::Threads)
    target_link_options(lsp_memory_test PRIVATE
        LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
    add_test(NAME lsp_memory COMMAND lsp_memory_test)
endif()

if(GLSPV_NEOVIM_ROOT)
    add_test(NAME lsp_neovim COMMAND ${GLSPV_NEOVIM_ROOT}/bin/nvim --clean --headless -i NONE -n
        -l ${CMAKE_CURRENT_SOURCE_DIR}/neovim_test.lua ${PROJECT_SOURCE_DIR}/docs/editors.md)
    set_tests_properties(lsp_neovim PROPERTIES ENVIRONMENT_MODIFICATION
        "PATH=path_list_prepend:$<TARGET_FILE_DIR:glspv>;XDG_STATE_HOME=set:${CMAKE_CURRENT_BINARY_DIR}")
else()
    message(STATUS "Leaving out the test with Neovim. scripts/test installs it from conda-forge.")
endif()
