# For FetchContent, with SOURCE_SUBDIR m4/cmake, and for add_subdirectory.
include("${CMAKE_CURRENT_LIST_DIR}/DiecastConfig.cmake")
