# cmake -S examples -B out && cmake --build out
# Add -DCMAKE_PREFIX_PATH=FOLDER for an xmesh outside the usual places, such as the Windows zip.
cmake_minimum_required(VERSION 3.16)
project(xmesh_examples C CXX)
find_package(xmesh 1.1 REQUIRED)

add_executable(skinning skinning.c)
target_link_libraries(skinning PRIVATE xmesh::xmesh)

# The same source is C++ too.
configure_file(skinning.c skinning.cpp COPYONLY)
add_executable(skinning_cxx "${CMAKE_CURRENT_BINARY_DIR}/skinning.cpp")
target_link_libraries(skinning_cxx PRIVATE xmesh::xmesh)
