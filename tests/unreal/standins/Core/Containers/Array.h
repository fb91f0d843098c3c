#pragma once

#include "HAL/Platform.h"

#include <vector>

namespace StandIn
{
	/** Like the engine's, a ranged-for fails if its container changes size. */
	template <typename T, typename Container> struct TCheckedIterator
	{
		T& operator*() const { return *Item; }
		void operator++() { ++Item; }
		bool operator!=(const TCheckedIterator& End) const
		{
			check(Owner.Num() == InitialNum);
			return Item != End.Item;
		}

		T* Item;
		const Container& Owner;
		int32 InitialNum = Owner.Num();
	};
}

template <typename T> class TArray
{
public:
	TArray() = default;
	TArray(std::initializer_list<T> List) : Items(List) {}

	int32 Num() const { return static_cast<int32>(Items.size()); }
	bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Num(); }
	T* GetData() { return Items.data(); }
	const T* GetData() const { return Items.data(); }
	StandIn::TCheckedIterator<T, TArray> begin() { return {GetData(), *this}; }
	StandIn::TCheckedIterator<T, TArray> end() { return {GetData() + Num(), *this}; }
	StandIn::TCheckedIterator<const T, TArray> begin() const { return {GetData(), *this}; }
	StandIn::TCheckedIterator<const T, TArray> end() const { return {GetData() + Num(), *this}; }
	T& operator[](int32 Index) { return check(IsValidIndex(Index)), GetData()[Index]; }
	const T& operator[](int32 Index) const { return check(IsValidIndex(Index)), GetData()[Index]; }

	int32 Add(const T& Item)
	{
		check(&Item < GetData() || &Item >= GetData() + Num());
		Items.push_back(Item);
		return Num() - 1;
	}
	int32 Add(T&& Item) { return Items.push_back(std::move(Item)), Num() - 1; }
	int32 AddDefaulted(int32 Count = 1) { return Items.resize(static_cast<std::size_t>(Num() + Count)), Num() - Count; }
	void Append(const T* Others, int32 Count) { Items.insert(Items.end(), Others, Others + Count); }
	void AddUnique(const T& Item)
	{
		if (!Contains(Item))
		{
			Add(Item);
		}
	}

	template <typename Predicate> const T* FindByPredicate(Predicate Matches) const
	{
		for (const T& Item : Items)
		{
			if (Matches(Item))
			{
				return &Item;
			}
		}
		return nullptr;
	}
	template <typename Predicate> bool ContainsByPredicate(Predicate Matches) const { return FindByPredicate(Matches); }
	template <typename Other> bool Contains(const Other& Sought) const
	{
		return ContainsByPredicate([&](const T& Item) { return Item == Sought; });
	}

	template <typename Predicate> int32 RemoveAll(const Predicate& Matches)
	{
		const int32 Before = Num();
		for (auto Item = Items.begin(); Item != Items.end();)
		{
			Item = Matches(*Item) ? Items.erase(Item) : Item + 1;
		}
		return Before - Num();
	}
	int32 Remove(const T& Sought)
	{
		return RemoveAll([&](const T& Item) { return Item == Sought; });
	}
	void Reset() { Items.clear(); }
	void Empty() { Items = std::vector<T>(); }

private:
	std::vector<T> Items;
};
