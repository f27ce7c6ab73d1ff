# The same project under CMake, with Diecast installed.
cmake_minimum_required(VERSION 3.18)
project(app C)

find_package(Diecast REQUIRED)
set(VARIANTS "" CACHE STRING "The variants to build; empty for all")
diecast_add_library(blend blend.m4 VARIANTS ${VARIANTS})

add_executable(app app.c)
target_link_libraries(app PRIVATE blend)
