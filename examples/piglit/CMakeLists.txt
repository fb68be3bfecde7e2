add_executable(glspv-piglit
    buffers.c descriptors.c device.c draw.c extended_state.c fixed_function.c framebuffer.c
    handles.c main.c
    pipeline.c probes.c program.c run.c scan.c scope.c script.c settings.c state.c storage.c
    textures.c uniforms.c vertices.c workers.c)
target_compile_definitions(glspv-piglit PRIVATE _GNU_SOURCE)
target_link_libraries(glspv-piglit PRIVATE glspv_shared Vulkan::Vulkan m)
