// Attune for C++17: header only, with no exceptions and no RTTI. See docs/cpp.md.
#pragma once

#include "attune/world.hpp"
