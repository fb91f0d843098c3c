#pragma once

#include "UObject/Object.h"

struct FGameplayTag
{
	FGameplayTag() = default;
	static FGameplayTag RequestGameplayTag(const FName& TagName, bool ErrorIfNotFound = true);

	/** What listing a tag in the project settings does. */
	static FGameplayTag StandInRegister(FName TagName);

	FName GetTagName() const { return Name; }
	FString ToString() const { return Name.ToString(); }
	bool IsValid() const { return !Name.IsNone(); }
	bool MatchesTag(const FGameplayTag& TagToCheck) const;
	bool operator==(const FGameplayTag& Other) const { return Name == Other.Name; }
	bool operator!=(const FGameplayTag& Other) const { return Name != Other.Name; }
	friend uint32 GetTypeHash(const FGameplayTag& Tag) { return GetTypeHash(Tag.Name); }

private:
	FName Name;
};

struct FGameplayTagContainer
{
	FGameplayTagContainer() = default;
	explicit FGameplayTagContainer(const FGameplayTag& Tag) { AddTag(Tag); }

	int32 Num() const { return Tags.Num(); }
	auto begin() const { return Tags.begin(); }
	auto end() const { return Tags.end(); }
	bool HasTagExact(const FGameplayTag& TagToCheck) const { return Tags.Contains(TagToCheck); }
	bool HasTag(const FGameplayTag& TagToCheck) const
	{
		return Tags.ContainsByPredicate([&](const FGameplayTag& Tag) { return Tag.MatchesTag(TagToCheck); });
	}
	void AddTag(const FGameplayTag& TagToAdd)
	{
		if (TagToAdd.IsValid())
		{
			Tags.AddUnique(TagToAdd);
		}
	}
	bool RemoveTag(const FGameplayTag& TagToRemove) { return Tags.Remove(TagToRemove) > 0; }
	void Reset() { Tags.Reset(); }

private:
	TArray<FGameplayTag> Tags;
};
