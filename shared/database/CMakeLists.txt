find_package(SQLite3 3.37 REQUIRED)
# The imported target has one name in old versions of CMake, and another in new ones.
target_include_directories(${LAYER} SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
target_link_libraries(${LAYER} PRIVATE ${SQLite3_LIBRARIES})
