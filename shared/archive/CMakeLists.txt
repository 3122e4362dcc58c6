find_package(cereal REQUIRED)
target_link_libraries(${LAYER} INTERFACE cereal::cereal)
