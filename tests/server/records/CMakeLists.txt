find_package(nlohmann_json REQUIRED)
target_link_libraries(${TEST} PRIVATE tests_rig nlohmann_json::nlohmann_json)
