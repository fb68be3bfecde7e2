# Install rules and CPack's packages. An installed tree can be moved to any prefix.

include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME glspv)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/glspv)
set(private_dir ${CMAKE_INSTALL_LIBDIR}/glspv)
file(RELATIVE_PATH LIBDIR_TO_INCLUDEDIR ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

set(private_libraries "")
foreach(library IN LISTS GLSPV_UNMERGED)
    target_link_libraries(glspv_archive INTERFACE $<INSTALL_INTERFACE:${library}>)
    list(APPEND private_libraries ${library})
endforeach()

if(GLSPV_HAS_COMPONENT_MODULE)
    set_target_properties(glspv_components glspv_twin PROPERTIES INSTALL_RPATH "$ORIGIN")
    install(TARGETS glspv_components glspv_twin DESTINATION ${private_dir})
    install(FILES ${GLSPV_BUNDLED_LIBRARIES} DESTINATION ${private_dir})

    # A shared glslang is installed too, since the system's may be a release that glspv can't use.
    get_property(library TARGET glspv_glslang PROPERTY INTERFACE_LINK_LIBRARIES)
    list(FILTER library INCLUDE REGEX "/libglslang\\.so$")
    if(library)
        string(REGEX REPLACE "^([0-9]+).*" "libglslang.so.\\1" soname ${GLSPV_GLSLANG_VERSION})
        file(REAL_PATH ${library} file)
        install(FILES ${file} DESTINATION ${private_dir} RENAME ${soname})
    endif()

    # A program that links the static library finds the module through its run path.
    set(module_directory ${private_dir})
    if(NOT IS_ABSOLUTE ${private_dir})
        set(module_directory $<INSTALL_PREFIX>/${private_dir})
    endif()
    target_link_options(glspv_archive INTERFACE "$<INSTALL_INTERFACE:LINKER:-rpath,${module_directory}>")
    list(APPEND private_libraries "-Wl,-rpath,\${libdir}/glspv")
endif()

install(TARGETS glspv glspv_shared glspv_archive EXPORT glspv-targets)
install(TARGETS glspv_shaderc glspv_glslang_c)
install(DIRECTORY include/glspv TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/glspv.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE NOTICE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

install(EXPORT glspv-targets NAMESPACE glspv:: DESTINATION ${package_dir})
write_basic_package_version_file(glspv-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/glspv-config.cmake cmake/glspv-add-shaders.cmake
    ${PROJECT_BINARY_DIR}/glspv-config-version.cmake DESTINATION ${package_dir})

list(TRANSFORM GLSPV_RUNTIME PREPEND -l OUTPUT_VARIABLE runtime)
list(APPEND private_libraries ${runtime})
list(JOIN private_libraries " " private_libraries)
configure_file(cmake/glspv.pc.in glspv.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/glspv.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# An optional component: links to `target` under the names of the tool that it replaces, in a directory that
# nothing searches unless it is told to.
function(glspv_install_names component directory target)
    set(links ${PROJECT_BINARY_DIR}/${component}-names)
    file(MAKE_DIRECTORY ${links})
    foreach(name IN LISTS ARGN)
        file(CREATE_LINK ${target} ${links}/${name} SYMBOLIC)
    endforeach()
    install(DIRECTORY ${links}/ DESTINATION ${private_dir}/${directory}
        COMPONENT ${component} EXCLUDE_FROM_ALL)
endfunction()

# The same as copies, where links need privileges.
function(glspv_install_copies component directory target)
    foreach(name IN LISTS ARGN)
        install(PROGRAMS $<TARGET_FILE:${target}> DESTINATION ${private_dir}/${directory} RENAME ${name}
            COMPONENT ${component} EXCLUDE_FROM_ALL)
    endforeach()
endfunction()

if(WIN32)
    glspv_install_copies(shaderc shaderc glspv_shaderc libshaderc_shared.dll)
    glspv_install_copies(glslang glslang glspv_glslang_c glslang.dll)
    glspv_install_copies(commands bin glspv glslc.exe glslangValidator.exe)
else()
    file(RELATIVE_PATH program ${CMAKE_INSTALL_FULL_LIBDIR}/glspv/bin ${CMAKE_INSTALL_FULL_BINDIR}/glspv)
    glspv_install_names(commands bin ${program} glslc glslang glslangValidator)
endif()
if(GLSPV_LINUX)
    # A program that is linked against one of these names loads the glspv library when it starts.
    glspv_install_names(shaderc shaderc ../../libglspv-shaderc.so libglspv-shaderc.so
        libshaderc.so libshaderc.so.1 libshaderc_shared.so libshaderc_shared.so.1)
    glspv_install_names(glslang glslang ../../libglspv-glslang.so libglspv-glslang.so
        libglslang.so libglslang.so.16 libSPIRV.so libSPIRV.so.16
        libglslang-default-resource-limits.so libglslang-default-resource-limits.so.16)
endif()

if(PROJECT_IS_TOP_LEVEL)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    elseif(GLSPV_LINUX AND NOT CMAKE_CROSSCOMPILING)
        set(CPACK_GENERATOR TGZ DEB)
    else()
        set(CPACK_GENERATOR TGZ)
    endif()
    set(CPACK_INSTALL_CMAKE_PROJECTS "")
    foreach(component glspv shaderc glslang commands)
        list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} glspv ${component} /)
    endforeach()
    string(TOLOWER glspv-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
        CPACK_PACKAGE_FILE_NAME)
    set(CPACK_PACKAGE_CONTACT "The glspv project" CACHE STRING "The packages' maintainer")
    set(CPACK_PACKAGE_DESCRIPTION "A program that replaces glslc and glslangValidator, a C \
library,\nand libraries that replace libshaderc and glslang's C interface.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_SOURCE_GENERATOR "")
    include(CPack)
endif()
