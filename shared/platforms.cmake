# A source whose name ends in a platform's is built only there. No other source includes a system header.
#
#   _posix    Linux and the other Unix systems
#   _linux    Linux alone
#   _x11      the X Window System
#   _windows  Windows 10 or later, with GCC or Clang from MinGW-w64
if(WIN32)
    set(other_platforms_source "_(posix|linux|x11)(_test)?\\.cpp$")
elseif(APPLE)
    # A port would add a _macos source beside each _linux and _x11 one. None has been written.
    set(other_platforms_source "_(linux|x11|windows)(_test)?\\.cpp$")
    add_compile_definitions(__APPLE_USE_RFC_3542)  # for IPV6_PKTINFO
    return()
else()
    set(other_platforms_source "_windows(_test)?\\.cpp$")
    return()
endif()

if(MSVC)
    message(FATAL_ERROR "Farplane needs 128-bit integers, which MSVC lacks. Use GCC or Clang from MinGW-w64.")
endif()
enable_language(RC)
add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX SDL_MAIN_HANDLED)
# A whole folder compiled as one unit can have more sections than the plain object format holds.
add_compile_options(-Wa,-mbig-obj)
# On Windows, GCC spills AVX registers with instructions that need more alignment than it gives the stack.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
# As much stack for each thread as Linux gives.
add_link_options(LINKER:--stack,8388608)

# The icon, the version, and the manifest that makes paths and arguments UTF-8. shared/system brings it to each program.
configure_file(.packaging/windows/farplane.rc.in farplane.rc @ONLY)
add_library(windows_resources OBJECT ${PROJECT_BINARY_DIR}/farplane.rc)
set_target_properties(windows_resources PROPERTIES COMPILE_OPTIONS "" COMPILE_DEFINITIONS "")
set_source_files_properties(${PROJECT_BINARY_DIR}/farplane.rc PROPERTIES OBJECT_DEPENDS
    "${PROJECT_SOURCE_DIR}/.packaging/windows/farplane.ico;${PROJECT_SOURCE_DIR}/.packaging/windows/farplane.manifest")
