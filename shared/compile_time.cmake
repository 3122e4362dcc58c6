# Two things shorten a build, and the presets turn both on. Most of the time that a small source takes goes on the
# headers and templates that it shares with its neighbours.
#
#   FARPLANE_PRECOMPILE  The standard headers and fmt are parsed once, for all targets.
#   CMAKE_UNITY_BUILD    The sources of each folder are compiled together, as one translation unit. So two sources in a
#                        folder cannot give the same name to different things, even in anonymous namespaces.
#
# Either can hide a missing #include. Lint finds those, since it reads each source alone.

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With these settings one clone can use what another has compiled, precompiled headers included.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
    add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
endif()
if(CMAKE_UNITY_BUILD)
    # GCC takes a batched source for a header, in which a member's type should not come from an anonymous namespace.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
if(FARPLANE_PRECOMPILE)
    add_compile_options(-pthread $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>
        "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

find_package(fmt REQUIRED)
set(common_headers <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <mutex>
    <optional> <ranges> <set> <span> <sstream> <string> <thread> <unordered_map> <variant> <vector> <fmt/format.h>)
if(WIN32)
    # It undoes Windows' worst macros, before ENet's or curl's header can leak them into the rest of a batch.
    list(APPEND common_headers ${PROJECT_SOURCE_DIR}/shared/system/windows_api.hpp)
endif()

# A target that holds only precompiled headers: the common ones, and any more that are given.
function(add_precompiled_headers name)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
    target_link_libraries(${name} PRIVATE fmt::fmt)
    if(FARPLANE_PRECOMPILE)
        target_precompile_headers(${name} PRIVATE ${common_headers} ${ARGN})
    endif()
endfunction()
add_precompiled_headers(precompiled)

# For code that no tick or frame waits on for long: flags, files, menus and reports.
set(cold_options $<$<CONFIG:Release>:-O1>)
add_precompiled_headers(precompiled_for_cold_code)
target_compile_options(precompiled_for_cold_code PRIVATE ${cold_options})

# Puts each source in its folder's batch. One stands alone, without precompiled headers, if it has compiler options of
# its own, if Highway includes it again for each instruction set, or if Xlib's macros would leak from it.
function(batch_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        get_source_file_property(own_options ${source} COMPILE_OPTIONS)
        file(STRINGS ${source} awkward_include REGEX "^#include <(hwy|X11)/")
        if(own_options OR awkward_include)
            set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
        else()
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            string(REPLACE / _ batch ${folder})
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
        endif()
    endforeach()
endfunction()

# Applies both to a target, once its options are set. `headers` is a target from add_precompiled_headers.
# A target with compiler options of its own has been tuned by hand, so its code must come out as it would without them:
# it is not batched, and it precompiles its own headers, which carry GCC's optimiser settings with them.
function(shorten_build target headers)
    batch_by_folder(${target})
    get_target_property(options ${target} COMPILE_OPTIONS)
    get_target_property(usual_options ${headers} COMPILE_OPTIONS)
    if(NOT options STREQUAL usual_options)
        set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
    endif()
    if(NOT FARPLANE_PRECOMPILE)
        return()
    endif()
    target_link_libraries(${target} PRIVATE fmt::fmt)
    if(options STREQUAL usual_options)
        target_precompile_headers(${target} REUSE_FROM ${headers})
    else()
        target_precompile_headers(${target} PRIVATE ${common_headers})
    endif()
endfunction()
