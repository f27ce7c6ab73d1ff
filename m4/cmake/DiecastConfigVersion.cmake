# Each version of Diecast keeps all that the earlier ones had.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../host/include/diecast.h" definition REGEX "DC_VERSION ")
string(REGEX MATCH "[0-9][0-9.]*" PACKAGE_VERSION "${definition}")
if(PACKAGE_VERSION VERSION_GREATER_EQUAL PACKAGE_FIND_VERSION)
    set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
    set(PACKAGE_VERSION_EXACT TRUE)
endif()
