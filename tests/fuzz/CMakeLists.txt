# For the fuzzer, configure with clang, -DGLSPV_FUZZ=ON, and -fsanitize=fuzzer-no-link in the C and
# C++ flags. Any other build runs the same target over the corpus, which keeps it in working order.
option(GLSPV_FUZZ "Link glspv-fuzz with libFuzzer" OFF)

add_executable(glspv-fuzz target.c)
target_link_libraries(glspv-fuzz PRIVATE glspv_validity)
if(GLSPV_FUZZ)
    target_link_options(glspv-fuzz PRIVATE -fsanitize=fuzzer)
else()
    target_sources(glspv-fuzz PRIVATE replay.c)
endif()

file(GLOB inputs CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/glsl_corpus/*/*" found/*)
add_test(NAME fuzz.replay COMMAND glspv-fuzz ${inputs})
