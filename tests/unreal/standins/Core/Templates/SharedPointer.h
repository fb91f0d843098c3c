#pragma once

#include "HAL/Platform.h"

#include <memory>

template <typename T> struct TSharedRef
{
	std::shared_ptr<T> StandInShared;
};

template <typename T> class TSharedPtr
{
public:
	TSharedPtr(std::nullptr_t = nullptr) {}
	TSharedPtr(const TSharedRef<T>& Reference) : Shared(Reference.StandInShared) {}

	bool IsValid() const { return Shared != nullptr; }
	T* Get() const { return Shared.get(); }
	T* operator->() const { return check(IsValid()), Get(); }
	T& operator*() const { return *operator->(); }
	bool operator!=(const TSharedPtr& Other) const { return Shared != Other.Shared; }

private:
	std::shared_ptr<T> Shared;
};

template <typename T, typename... Types> TSharedRef<T> MakeShared(Types&&... Arguments)
{
	return {std::make_shared<T>(std::forward<Types>(Arguments)...)};
}

template <typename Signature> class TFunction;

template <typename ResultType, typename... Types> class TFunction<ResultType(Types...)>
{
public:
	TFunction(std::nullptr_t = nullptr) {}
	template <typename Callable, typename = std::enable_if_t<!std::is_same_v<Callable, TFunction>>>
	TFunction(Callable Body)
		: State(std::make_shared<Callable>(std::move(Body))),
		  Call([](void* Erased, Types... Arguments) -> ResultType
			  { return (*static_cast<Callable*>(Erased))(Arguments...); })
	{
	}

	explicit operator bool() const { return State != nullptr; }
	ResultType operator()(Types... Arguments) const { return Call(State.get(), Arguments...); }

private:
	std::shared_ptr<void> State;
	ResultType (*Call)(void*, Types...) = nullptr;
};
