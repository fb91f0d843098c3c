#pragma once

#include "CoreMinimal.h"
#include "AttuneNative.h"
#include "GameplayTagContainer.h"

/** Converts between the engine's names and the runtime's tags, and remembers the answers. */
class ATTUNE_API FAttuneNames
{
public:
	attune::Tag ToTag(FName Name)
	{
		const uint64* Known = Tags.Find(Name);
		return Known ? attune::Tag{*Known} : Register(Name);
	}
	attune::Tag ToTag(const FGameplayTag& Tag) { return ToTag(Tag.GetTagName()); }
	std::vector<attune::Tag> ToTags(const FGameplayTagContainer& Container);

	FName ToName(std::uint64_t Tag) { return Lookup(Tag).Name; }

	/** Invalid for a name that the project has not registered as a gameplay tag. */
	FGameplayTag ToGameplayTag(std::uint64_t Tag);

	/** Of the entries' TriggerTags, the one that is Tag or else its nearest parent. */
	template <typename EntryType> FGameplayTag FindNearest(FGameplayTag Tag, const TArray<EntryType>& CueEntries)
	{
		Candidates.clear();
		for (const EntryType& Entry : CueEntries)
		{
			Candidates.push_back(ToTag(Entry.TriggerTag));
		}
		return ToGameplayTag(attune::bits(attune::nearest_of(ToTag(Tag), Candidates).value()));
	}

private:
	struct FEntry
	{
		FName Name;
		FGameplayTag GameplayTag;
	};

	attune::Tag Register(FName Name);
	FEntry& Lookup(uint64 Tag);

	TMap<FName, uint64> Tags;
	TMap<uint64, FEntry> Entries;
	std::vector<attune::Tag> Candidates;
};
