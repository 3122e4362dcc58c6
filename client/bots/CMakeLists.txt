find_package(nlohmann_json REQUIRED)
target_link_libraries(${LAYER} PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
add_executable(farplane-bots main.cpp)
target_link_libraries(farplane-bots PRIVATE ${LAYER})
