# The npm package, in package/ of the build directory.

set(package ${PROJECT_BINARY_DIR}/package)

add_executable(glspv_web job.c options.c queries.c result.c)
set_target_properties(glspv_web PROPERTIES OUTPUT_NAME glspv RUNTIME_OUTPUT_DIRECTORY ${package}
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/host.js)
target_link_libraries(glspv_web PRIVATE glspv_static)
glspv_plain_c(glspv_web)

set(exports create_job set_option begin_list append_item define_macro add_source set_include run_job
    run_query free_job)
list(TRANSFORM exports PREPEND _glspv_web_)
list(APPEND exports _glspv_version _glspv_feature_name _glspv_get_warning_name)
list(JOIN exports , exports)
# The package instantiates the module itself, so the code for pages also serves workers and Node.js.
# -sMODULARIZE would make the factory function asynchronous, and require() needs a synchronous one.
file(CONFIGURE OUTPUT prologue.js CONTENT "export default function (Module) {\n")
file(CONFIGURE OUTPUT epilogue.js CONTENT "}\n")
target_link_options(glspv_web PRIVATE --no-entry -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU32
    --extern-pre-js=${CMAKE_CURRENT_BINARY_DIR}/prologue.js
    --extern-post-js=${CMAKE_CURRENT_BINARY_DIR}/epilogue.js
    -sENVIRONMENT=web -sFILESYSTEM=0 -sEXPORTED_FUNCTIONS=_malloc,_free,${exports}
    "SHELL:--js-library \"${CMAKE_CURRENT_SOURCE_DIR}/host.js\"")

configure_file(package/package.json ${package}/package.json @ONLY)
foreach(file package/compiler.js package/index.js package/index.d.ts package/node.js package/node.cjs
        package/node.d.cts package/positions.js ../../LICENSE ../../NOTICE)
    configure_file(${file} ${package} COPYONLY)
endforeach()
configure_file(../../docs/web.md ${package}/README.md COPYONLY)
configure_file(../../docs/web.png ${package} COPYONLY)
