#pragma once

#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <utility>

// As on Linux, where int64 is not int64_t and TCHAR is not wchar_t.
using int8 = signed char;
using int16 = short;
using int32 = int;
using int64 = long long;
using uint8 = unsigned char;
using uint16 = unsigned short;
using uint32 = unsigned int;
using uint64 = unsigned long long;
using TCHAR = char16_t;

#define TEXT_PASTE(Text) u##Text
#define TEXT(Text) TEXT_PASTE(Text)
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define PI 3.14159265f
#define IN
#define OUT

namespace StandIn
{
	[[noreturn]] void Fail(const char* Condition, const char* File, int Line);
}

// The engine's lower-case macros are all here, because they break any library that uses the same names.
#define check(Condition) ((Condition) ? void() : StandIn::Fail(#Condition, __FILE__, __LINE__))
#define verify(Condition) check(Condition)
#define ensure(Condition) (check(Condition), true)

template <typename T> std::remove_reference_t<T>&& MoveTemp(T&& Value)
{
	static_assert(std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>);
	return static_cast<std::remove_reference_t<T>&&>(Value);
}

template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>> uint32 GetTypeHash(T Value)
{
	return static_cast<uint32>(static_cast<uint64>(Value) * 0x9E3779B97F4A7C15ull >> 32);
}

inline uint32 GetTypeHash(const void* Pointer)
{
	return GetTypeHash(reinterpret_cast<std::size_t>(Pointer));
}
