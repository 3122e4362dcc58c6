find_package(SQLite3 3.37 REQUIRED)
target_link_libraries(${LAYER} PRIVATE SQLite::SQLite3)
