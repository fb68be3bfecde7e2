# The language server, which only the program `glspv` contains. It needs Jansson and <dirent.h>.
if(NOT GLSPV_HAS_JANSSON OR MSVC)
    return()
endif()

add_library(glspv_lsp STATIC
    analysis.c diagnostics.c documents.c files.c flags.c includers.c protocol.c references.c
    requests.c server.c transport.c)
target_link_libraries(glspv_lsp PUBLIC glspv_core)
glspv_plain_c(glspv_lsp)

target_sources(glspv PRIVATE ../cli/language_server.c)
target_compile_definitions(glspv PRIVATE GLSPV_HAS_LSP)
target_link_libraries(glspv PRIVATE glspv_lsp)
