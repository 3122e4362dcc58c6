# Defines enet::enet. enet_platform.cpp replaces ENet's socket and clock functions, so ENet's own calls to those must be
# left for the linker to resolve. A static ENet's always are, and so are those of Debian's shared one. Ubuntu links its
# with -Bsymbolic-functions, which binds them inside the library. There ENet is built from its source instead.
set(FARPLANE_ENET_SOURCE "" CACHE PATH "A folder with ENet's source, to build in place of the system's ENet")

# A program's own enet_socket_create either reaches a host that ENet makes, or it does not.
function(check_enet_takes_our_socket result)
    if(ENET_LIBRARY MATCHES "\\.(a|lib)$")
        set(${result} TRUE PARENT_SCOPE)
        return()
    endif()
    include(CheckSourceRuns)
    set(CMAKE_REQUIRED_INCLUDES ${ENET_INCLUDE_DIR})
    set(CMAKE_REQUIRED_LIBRARIES ${ENET_LIBRARY})
    check_source_runs(CXX [[
        #include <enet/enet.h>
        extern "C" ENetSocket enet_socket_create(ENetSocketType) { return 0x7FFFFFFF; }
        int main() { return enet_host_create(nullptr, 1, 1, 0, 0)->socket == 0x7FFFFFFF ? 0 : 1; }
    ]] ${result})
endfunction()

function(fetch_enet_source folder)
    find_program(APT_GET apt-get)
    if(APT_GET)
        execute_process(COMMAND bash ${PROJECT_SOURCE_DIR}/.packaging/fetch_source.sh enet ${folder})
    endif()
    if(NOT EXISTS ${folder})
        message(FATAL_ERROR "The system has no ENet whose socket functions can be replaced. "
            "Download ENet's source, and name its folder with -DFARPLANE_ENET_SOURCE=FOLDER.")
    endif()
endfunction()

function(add_enet_from_source folder)
    if(NOT EXISTS ${folder}/include/enet/enet.h)
        message(FATAL_ERROR "FARPLANE_ENET_SOURCE: ${folder} does not hold ENet's source.")
    endif()
    file(GLOB sources ${folder}/*.c)
    list(FILTER sources EXCLUDE REGEX "/(unix|win32)\\.c$")
    add_library(enet STATIC ${sources})
    set_target_properties(enet PROPERTIES UNITY_BUILD OFF COMPILE_OPTIONS -w)
    target_include_directories(enet SYSTEM PUBLIC ${folder}/include)
endfunction()

set(enet_source ${FARPLANE_ENET_SOURCE})
if(NOT enet_source)
    find_path(ENET_INCLUDE_DIR enet/enet.h)
    find_library(ENET_LIBRARY enet)
    if(ENET_INCLUDE_DIR AND ENET_LIBRARY)
        check_enet_takes_our_socket(ENET_TAKES_OUR_SOCKET)
    endif()
    if(NOT ENET_TAKES_OUR_SOCKET)
        set(enet_source ${PROJECT_BINARY_DIR}/sources/enet)
        fetch_enet_source(${enet_source})
    endif()
endif()

if(enet_source)
    enable_language(C)
    add_enet_from_source(${enet_source})
else()
    add_library(enet UNKNOWN IMPORTED GLOBAL)
    set_target_properties(enet PROPERTIES
        IMPORTED_LOCATION ${ENET_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${ENET_INCLUDE_DIR})
endif()
add_library(enet::enet ALIAS enet)
if(WIN32)
    target_link_libraries(enet INTERFACE ws2_32)
endif()
