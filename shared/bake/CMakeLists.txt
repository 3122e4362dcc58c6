find_package(assimp REQUIRED)
target_link_libraries(${LAYER} PRIVATE assimp::assimp)
