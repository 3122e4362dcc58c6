add_executable(farplane-server main.cpp)
target_link_libraries(farplane-server PRIVATE ${LAYER})
