add_executable(farplane main.cpp)
target_link_libraries(farplane PRIVATE ${LAYER})
