find_package(nlohmann_json REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
target_link_libraries(${LAYER} PRIVATE nlohmann_json::nlohmann_json SQLite::SQLite3)
