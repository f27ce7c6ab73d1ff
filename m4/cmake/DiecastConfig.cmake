# Defines diecast_add_library, which makes families a CMake target. docs/make.md is the manual.
if(CMAKE_VERSION VERSION_LESS 3.18)
    message(FATAL_ERROR "Diecast needs CMake 3.18 or later, and this is ${CMAKE_VERSION}; update it")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.18)

# Sets `result` to the value of ARCHS for a list in the form of CMAKE_CUDA_ARCHITECTURES. Diecast
# always makes both machine code and PTX, so -real and -virtual do not count.
function(_diecast_archs result architectures)
    set(archs "")
    foreach(architecture IN LISTS architectures)
        if(architecture MATCHES "^([0-9]+[af]?)(-real|-virtual)?$")
            list(APPEND archs ${CMAKE_MATCH_1})
        elseif(architecture MATCHES "^all(-major)?$")
            set(is_major_only "${CMAKE_MATCH_1}")
            find_program(DIECAST_NVCC NAMES ${CMAKE_CUDA_COMPILER} nvcc PATHS /usr/local/cuda/bin)
            execute_process(COMMAND ${DIECAST_NVCC} --list-gpu-code OUTPUT_VARIABLE known)
            string(REGEX MATCHALL "[0-9]+" known "${known}")
            list(SORT known COMPARE NATURAL)
            list(SUBLIST known 0 1 oldest)
            if(is_major_only)
                list(FILTER known INCLUDE REGEX "0$")
            endif()
            list(APPEND archs ${oldest} ${known})
        elseif(architecture AND NOT architecture STREQUAL "native")
            message(FATAL_ERROR "\"${architecture}\" is not a CUDA architecture; write a number such "
                "as 90, or native, all or all-major")
        endif()
    endforeach()
    list(JOIN archs "," archs)
    set(${result} "${archs}" PARENT_SCOPE)
endfunction()

# Sets `result` to the name in a manifest's FAMILY. CMake runs again when the manifest changes.
function(_diecast_family_name result manifest)
    get_filename_component(manifest "${manifest}" ABSOLUTE)
    if(NOT EXISTS "${manifest}" OR IS_DIRECTORY "${manifest}")
        message(FATAL_ERROR "there is no manifest ${manifest}; correct diecast_add_library")
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manifest}")
    file(READ "${manifest}" text)
    string(REGEX REPLACE "#[^\r\n]*" "" text "${text}")
    if(NOT text MATCHES "FAMILY[^(]*\\([^A-Za-z]*([A-Za-z0-9_]+)")
        message(FATAL_ERROR "${manifest} names no family; start it with FAMILY(name, source)")
    endif()
    set(${result} ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()

# Sets `result` to the assignments that give make CMake's own compilers and flags.
function(_diecast_toolchain result)
    _diecast_archs(archs "${CMAKE_CUDA_ARCHITECTURES}")
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
        _diecast_archs(archs "$ENV{CUDAARCHS}")
    endif()
    set(nvcc_flags "${CMAKE_CUDA_FLAGS}")
    if(CMAKE_CUDA_HOST_COMPILER)
        string(APPEND nvcc_flags " -ccbin ${CMAKE_CUDA_HOST_COMPILER}")
    endif()
    set(settings "CC=${CMAKE_C_COMPILER}" "CFLAGS=${CMAKE_C_FLAGS}" "ARCHS=${archs}"
        "NVCCFLAGS=${nvcc_flags}" "DC_OPENMP=${OpenMP_C_FLAGS}")
    if(CMAKE_CUDA_COMPILER)
        list(APPEND settings "NVCC=${CMAKE_CUDA_COMPILER}")
    endif()
    set(${result} "${settings}" PARENT_SCOPE)
endfunction()

# diecast_add_library(TARGET MANIFEST... [VARIANTS term...] [SETTINGS VARIABLE=value...])
function(diecast_add_library target)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "VARIANTS;SETTINGS")
    set(manifests ${given_UNPARSED_ARGUMENTS})
    if(NOT manifests)
        message(FATAL_ERROR "${target} has no manifest; write diecast_add_library(${target} name.m4)")
    endif()
    if(NOT CMAKE_C_COMPILER_LOADED)
        message(FATAL_ERROR "Diecast's host code is C; add C to the languages of project()")
    endif()
    find_program(DIECAST_MAKE NAMES gmake make REQUIRED)
    find_package(Threads QUIET REQUIRED)
    find_package(OpenMP QUIET COMPONENTS C)
    get_filename_component(toolkit "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.." ABSOLUTE)

    # Make is given relative paths, since it cannot use one that has a blank.
    set(build "${CMAKE_CURRENT_BINARY_DIR}/${target}.diecast")
    file(RELATIVE_PATH relative_build "${CMAKE_CURRENT_SOURCE_DIR}" "${build}")
    set(makefile "${toolkit}/m4/diecast.mk")
    set(make_build "${build}")
    if("${build}${toolkit}" MATCHES " ")
        file(RELATIVE_PATH makefile "${CMAKE_CURRENT_SOURCE_DIR}" "${makefile}")
        set(make_build "${relative_build}")
    endif()

    set(archives "")
    set(headers "")
    foreach(manifest IN LISTS manifests)
        _diecast_family_name(family "${manifest}")
        list(APPEND archives lib/lib${family}.a)
        list(APPEND headers include/${family}.h include/${family}.def)
    endforeach()
    list(APPEND archives lib/libdiecast.a)
    list(TRANSFORM archives PREPEND "${make_build}/" OUTPUT_VARIABLE goals)
    list(TRANSFORM archives PREPEND "${build}/")
    list(TRANSFORM headers PREPEND "${build}/")

    _diecast_toolchain(settings)
    list(JOIN manifests " " manifests)
    list(JOIN given_VARIANTS "," variants)
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
    set(make "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MAKELEVEL "${DIECAST_MAKE}" -s
        -j${cores} -f "${makefile}" "DC_MANIFESTS=${manifests}" "BUILD=${make_build}"
        "VARIANTS=${variants}" ${settings} ${given_SETTINGS})

    # Make runs in every build, and decides for itself what is out of date.
    add_custom_target(${target}-build COMMAND ${make} ${goals} BYPRODUCTS ${archives} ${headers}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
    foreach(goal check bench tune)
        add_custom_target(${target}-${goal} COMMAND ${make} dc-${goal}
            WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
        add_dependencies(${target}-${goal} ${target}-build)
    endforeach()

    # A host function may launch any other family, so the linker must go back to earlier archives.
    file(MAKE_DIRECTORY "${build}/include")
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    add_dependencies(${target} ${target}-build)
    target_include_directories(${target} INTERFACE "${build}/include" "${toolkit}/host/include")
    target_compile_options(${target} INTERFACE
        "$<$<COMPILE_LANGUAGE:C,CXX>:-iquote${CMAKE_CURRENT_SOURCE_DIR}>"
        "$<$<COMPILE_LANGUAGE:CUDA>:-I${CMAKE_CURRENT_SOURCE_DIR}>")
    list(FILTER given_SETTINGS INCLUDE REGEX "^DC_LIBS=")
    string(REGEX REPLACE "DC_LIBS=" "" libraries "${given_SETTINGS}")
    separate_arguments(libraries UNIX_COMMAND "${libraries}")
    target_link_libraries(${target} INTERFACE -Wl,--start-group ${archives} -Wl,--end-group
        ${libraries} ${OpenMP_C_LIBRARIES} ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS} m)
endfunction()

cmake_policy(POP)
