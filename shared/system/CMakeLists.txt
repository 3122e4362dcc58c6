find_package(fmt REQUIRED)
target_link_libraries(${LAYER} PUBLIC fmt::fmt)
if(WIN32)
    target_link_libraries(${LAYER} PRIVATE winmm INTERFACE $<TARGET_OBJECTS:windows_resources>)
    add_dependencies(${LAYER} windows_resources)
endif()
set_source_files_properties(version.cpp TARGET_DIRECTORY ${LAYER}
    PROPERTIES COMPILE_DEFINITIONS FARPLANE_VERSION="${PROJECT_VERSION}")

# The build folder has the layout of an installation, so the programs find their assets in one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
if(CMAKE_HOST_WIN32)
    # Windows lets only administrators and developers make links.
    add_custom_target(assets COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/assets
        ${PROJECT_BINARY_DIR}/share/farplane)
    add_dependencies(${LAYER} assets)
else()
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/farplane SYMBOLIC)
endif()
