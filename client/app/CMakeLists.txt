add_executable(farplane main.cpp)
target_link_libraries(farplane PRIVATE ${LAYER})
# On Windows, it opens no console.
set_target_properties(farplane PROPERTIES WIN32_EXECUTABLE ON)

find_package(nlohmann_json REQUIRED)
target_link_libraries(${LAYER} PRIVATE nlohmann_json::nlohmann_json)
