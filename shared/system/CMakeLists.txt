find_package(fmt REQUIRED)
target_link_libraries(${LAYER} PUBLIC fmt::fmt)
set_source_files_properties(version.cpp TARGET_DIRECTORY ${LAYER}
    PROPERTIES COMPILE_DEFINITIONS FARPLANE_VERSION="${PROJECT_VERSION}")

# The build folder has the layout of an installation, so the programs find their assets in one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/farplane SYMBOLIC)
