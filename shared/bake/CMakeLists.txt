find_package(assimp REQUIRED)
find_package(nlohmann_json REQUIRED)
target_link_libraries(${LAYER} PRIVATE assimp::assimp nlohmann_json::nlohmann_json)
