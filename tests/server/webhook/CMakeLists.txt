find_package(nlohmann_json REQUIRED)
target_link_libraries(${TEST} PRIVATE shared_net nlohmann_json::nlohmann_json)
