# Every directory here that has a CMakeLists.txt is a test suite or a library for tests.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    get_filename_component(directory "${suite}" DIRECTORY)
    add_subdirectory("${directory}")
endforeach()
