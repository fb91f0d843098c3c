#pragma once

#include "HAL/Platform.h"

#include <string>

namespace StandIn
{
	std::string Narrow(const TCHAR* Text);
	std::u16string Widen(const char* Text);
	std::string FormatNarrow(const char* Format, ...);

	inline std::string ToArgument(const TCHAR* Text)
	{
		return Narrow(Text);
	}
	template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>> T ToArgument(T Value)
	{
		return Value;
	}
	inline const char* ToVararg(const std::string& Text)
	{
		return Text.c_str();
	}
	template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>> T ToVararg(T Value)
	{
		return Value;
	}
}

#define TCHAR_TO_UTF8(Text) (StandIn::Narrow(Text).c_str())
#define UTF8_TO_TCHAR(Text) (StandIn::Widen(Text).c_str())

/** Compares without regard to case, as the engine's does. */
class FString
{
public:
	FString() = default;
	FString(const TCHAR* Source) : Text(Source) {}

	template <std::size_t Size, typename... Types>
	static FString Printf(const TCHAR (&Format)[Size], Types... Arguments)
	{
		using namespace StandIn;
		return UTF8_TO_TCHAR(FormatNarrow(TCHAR_TO_UTF8(Format), ToVararg(ToArgument(Arguments))...).c_str());
	}

	const TCHAR* operator*() const { return Text.c_str(); }
	bool IsEmpty() const { return Text.empty(); }
	FString ToLower() const;
	FString RightChop(int32 Count) const
	{
		return Count < static_cast<int32>(Text.size()) ? Text.c_str() + Count : FString();
	}
	bool Contains(const FString& Part) const { return ToLower().Text.find(Part.ToLower().Text) != Text.npos; }
	FString& operator+=(const FString& Other) { return Text += Other.Text, *this; }

	friend FString operator+(FString Left, const FString& Right) { return Left += Right; }
	friend FString operator/(const FString& Left, const FString& Right) { return Left + TEXT("/") + Right; }
	friend bool operator==(const FString& Left, const FString& Right)
	{
		return Left.ToLower().Text == Right.ToLower().Text;
	}
	friend uint32 GetTypeHash(const FString& Value)
	{
		return GetTypeHash(std::hash<std::u16string>()(Value.ToLower().Text));
	}

private:
	std::u16string Text;
};

class FName
{
public:
	FName() = default;
	FName(const TCHAR* Text);
	FName(const char* Text) : FName(UTF8_TO_TCHAR(Text)) {}

	bool IsNone() const { return Index == 0; }
	FString ToString() const;
	bool operator==(FName Other) const { return Index == Other.Index; }
	bool operator!=(FName Other) const { return Index != Other.Index; }
	friend uint32 GetTypeHash(FName Name) { return GetTypeHash(Name.Index); }

private:
	int32 Index = 0;
};
