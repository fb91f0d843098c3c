# find_package(attune) defines attune::attune, the shared library (static on iOS), and attune::static.

if(TARGET attune::attune)
  return()
endif()

get_filename_component(_attune_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(_attune_library "${_attune_root}/@LIBRARY@")

# A Windows SDK holds the static library of one toolchain: Visual Studio's or MinGW's.
if(MSVC)
  set(_attune_archive "${_attune_root}/lib/attune.lib")
else()
  set(_attune_archive "${_attune_root}/lib/libattune.a")
endif()
if(EXISTS "${_attune_archive}")
  add_library(attune::static STATIC IMPORTED)
  set_target_properties(attune::static PROPERTIES
    IMPORTED_LOCATION "${_attune_archive}"
    INTERFACE_INCLUDE_DIRECTORIES "${_attune_root}/include"
    INTERFACE_LINK_LIBRARIES "@SYSTEM_LIBRARIES@")
endif()

if(_attune_library STREQUAL _attune_archive)
  add_library(attune::attune INTERFACE IMPORTED)
  set_target_properties(attune::attune PROPERTIES INTERFACE_LINK_LIBRARIES attune::static)
else()
  add_library(attune::attune SHARED IMPORTED)
  set_target_properties(attune::attune PROPERTIES
    IMPORTED_LOCATION "${_attune_library}"
    INTERFACE_INCLUDE_DIRECTORIES "${_attune_root}/include")
  if(WIN32)
    set_target_properties(attune::attune PROPERTIES IMPORTED_IMPLIB "${_attune_root}/lib/attune.dll.lib")
  endif()
endif()

unset(_attune_root)
unset(_attune_library)
unset(_attune_archive)
