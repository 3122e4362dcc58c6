find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
target_link_libraries(${LAYER} PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::sodium
    PkgConfig::stb)

# Without Draco, a glTF file that is compressed with it is refused by that name.
pkg_check_modules(draco IMPORTED_TARGET GLOBAL draco)
if(draco_FOUND)
    target_link_libraries(${LAYER} PRIVATE PkgConfig::draco)
    target_compile_definitions(${LAYER} PRIVATE FARPLANE_DRACO)
endif()
