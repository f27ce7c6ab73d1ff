# The same project under CMake, with Diecast installed.
cmake_minimum_required(VERSION 3.18)
project(app C)

find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED)
find_program(GNU_MAKE NAMES gmake make REQUIRED)
pkg_check_modules(DIECAST REQUIRED diecast)
pkg_get_variable(DIECAST_MAKEFILE diecast makefile)

set(VARIANTS "" CACHE STRING "The variants to build; empty for all")
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)

# Make runs in every build, and decides for itself what is out of date.
set(out ${CMAKE_CURRENT_BINARY_DIR}/diecast)
set(archives ${out}/lib/libblend.a ${out}/lib/libdiecast.a)
add_custom_target(families
    COMMAND ${GNU_MAKE} -s -j${cores} -f ${DIECAST_MAKEFILE} DC_MANIFESTS=blend.m4 BUILD=${out}
        CC=${CMAKE_C_COMPILER} VARIANTS=${VARIANTS} ${archives}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    BYPRODUCTS ${archives} ${out}/include/blend.h ${out}/include/blend.def
    VERBATIM)

add_executable(app app.c)
add_dependencies(app families)
target_include_directories(app PRIVATE . ${out}/include ${DIECAST_INCLUDE_DIRS})
target_link_libraries(app PRIVATE ${archives} OpenMP::OpenMP_C ${CMAKE_DL_LIBS} m)
