#pragma once

#include "Containers/Array.h"

template <typename KeyType, typename ValueType> struct TPair
{
	KeyType Key;
	ValueType Value;
};

/** Like the engine's, it keeps its pairs in an array, so adding one moves the others. */
template <typename KeyType, typename ValueType> class TMap
{
	using FPair = TPair<KeyType, ValueType>;

public:
	int32 Num() const { return Pairs.Num(); }
	auto begin() { return Pairs.begin(); }
	auto end() { return Pairs.end(); }
	auto begin() const { return Pairs.begin(); }
	auto end() const { return Pairs.end(); }

	const ValueType* Find(const KeyType& Key) const
	{
		const int32 Index = Num() > 0 ? Buckets[Probe(Key)] : 0;
		return Index > 0 ? &Pairs[Index - 1].Value : nullptr;
	}
	ValueType* Find(const KeyType& Key) { return const_cast<ValueType*>(std::as_const(*this).Find(Key)); }
	ValueType FindRef(const KeyType& Key) const { return Contains(Key) ? *Find(Key) : ValueType(); }
	bool Contains(const KeyType& Key) const { return Find(Key) != nullptr; }

	ValueType& Add(const KeyType& Key, const ValueType& Value = ValueType())
	{
		if (ValueType* Existing = Find(Key))
		{
			return *Existing = Value;
		}
		Pairs.Add({Key, Value});
		if (2 * Num() > Buckets.Num())
		{
			Rehash();
		}
		Buckets[Probe(Key)] = Num();
		return Pairs[Num() - 1].Value;
	}
	int32 Remove(const KeyType& Key)
	{
		const int32 Removed = Pairs.RemoveAll([&](const FPair& Pair) { return Pair.Key == Key; });
		Rehash();
		return Removed;
	}
	void Empty() { *this = TMap(); }
	void GetKeys(TArray<KeyType>& OutKeys) const
	{
		for (const FPair& Pair : Pairs)
		{
			OutKeys.Add(Pair.Key);
		}
	}

private:
	int32 Probe(const KeyType& Key) const
	{
		const int32 Mask = Buckets.Num() - 1;
		int32 Bucket = static_cast<int32>(GetTypeHash(Key) >> 1) & Mask;
		while (Buckets[Bucket] != 0 && !(Pairs[Buckets[Bucket] - 1].Key == Key))
		{
			Bucket = (Bucket + 1) & Mask;
		}
		return Bucket;
	}
	void Rehash()
	{
		int32 Size = 8;
		while (Size < 4 * Num())
		{
			Size *= 2;
		}
		Buckets.Reset();
		Buckets.AddDefaulted(Size);
		for (int32 Index = 0; Index < Num(); ++Index)
		{
			Buckets[Probe(Pairs[Index].Key)] = Index + 1;
		}
	}

	TArray<FPair> Pairs;

	/** One more than an index into Pairs, or 0. */
	TArray<int32> Buckets;
};
