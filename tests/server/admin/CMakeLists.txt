target_link_libraries(${TEST} PRIVATE tests_rig)
target_compile_definitions(${TEST} PRIVATE FARPLANE_BANS_1_0="${CMAKE_CURRENT_SOURCE_DIR}/bans_1.0.toml")
find_package(nlohmann_json REQUIRED)
target_link_libraries(${TEST} PRIVATE nlohmann_json::nlohmann_json)
