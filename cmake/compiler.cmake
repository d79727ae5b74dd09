set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Twice as quick to build as Release, for editing and compiling in a tight loop.
set(CMAKE_CXX_FLAGS_QUICK "-O0 -DNDEBUG")

# Designated initialisers that leave fields at their defaults are this project's style.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 finds faults that are not there in inlined std::string and std::optional code.
  string(APPEND CMAKE_CXX_FLAGS_RELEASE
         " -Wno-restrict -Wno-array-bounds -Wno-stringop-overread -Wno-maybe-uninitialized"
         " -Wno-stringop-overflow -Wno-free-nonheap-object")
endif()
add_compile_options(-ffunction-sections -fdata-sections -pthread)
add_link_options(LINKER:--gc-sections LINKER:--as-needed)

find_program(CCACHE ccache)
if(CCACHE)
  # Paths relative to the checkout let two checkouts share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      CCACHE_PCH_EXTSUM=1 ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# Most of a small file's compile time goes on these headers, so they are compiled once.
set(common_headers
    <algorithm> <array> <atomic> <chrono> <cmath> <deque> <functional> <map> <memory> <mutex>
    <optional> <ranges> <set> <span> <string> <string_view> <unordered_map> <variant> <vector>
    <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h>
    <absl/functional/any_invocable.h> <absl/functional/function_ref.h> <absl/strings/ascii.h>
    <absl/strings/match.h> <absl/strings/str_cat.h> <absl/strings/str_format.h>
    <absl/strings/str_join.h> <absl/strings/str_split.h>
    <google/protobuf/message.h> <google/protobuf/extension_set.h> <google/protobuf/map_field_inl.h>)
file(CONFIGURE OUTPUT common_headers.cc CONTENT "")
add_library(common_headers OBJECT ${PROJECT_BINARY_DIR}/common_headers.cc)
target_precompile_headers(common_headers PRIVATE ${common_headers})
# No two builds of a precompiled header are equal, so ccache goes by this description instead.
file(CONFIGURE OUTPUT CMakeFiles/common_headers.dir/cmake_pch.hxx.gch.sum
     CONTENT "${common_headers} ${CMAKE_CXX_COMPILER_VERSION}")
