add_executable(glspv
    arguments.c checks.c collisions.c command.c common_flags.c files.c formats.c glslc.c jobs.c main.c query.c
    reflection.c response_files.c support.c validator.c validator_flags.c validator_log.c 
    variants.c warnings.c
    system_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.c)
target_link_libraries(glspv PRIVATE glspv_core $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
glspv_plain_c(glspv)

if(MINGW)
    target_link_options(glspv PRIVATE -municode) # to start at wmain()
elseif(EMSCRIPTEN)
    target_link_options(glspv PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME
        -sWASM_ASYNC_COMPILATION=0)
endif()
