#include "AttuneNames.h"

#include "AttuneConvert.h"

attune::Tag FAttuneNames::Register(FName Name)
{
	const attune::Tag Tag = Name.IsNone() ? attune::Tag{} : AttuneConvert::ToTag(Name.ToString());
	Tags.Add(Name, attune::bits(Tag));
	return Tag;
}

std::vector<attune::Tag> FAttuneNames::ToTags(const FGameplayTagContainer& Container)
{
	std::vector<attune::Tag> Result;
	for (const FGameplayTag& Tag : Container)
	{
		if (Tag.IsValid())
		{
			Result.push_back(ToTag(Tag));
		}
	}
	return Result;
}

FGameplayTag FAttuneNames::ToGameplayTag(std::uint64_t Tag)
{
	FEntry& Entry = Lookup(Tag);
	// A miss is not remembered, because a plugin that loads later may register the name.
	if (!Entry.GameplayTag.IsValid() && !Entry.Name.IsNone())
	{
		Entry.GameplayTag = FGameplayTag::RequestGameplayTag(Entry.Name, false);
	}
	return Entry.GameplayTag;
}

FAttuneNames::FEntry& FAttuneNames::Lookup(uint64 Tag)
{
	if (FEntry* Known = Entries.Find(Tag))
	{
		return *Known;
	}
	FEntry Entry;
	Entry.Name = FName(UTF8_TO_TCHAR(attune::name_of(attune::Tag{Tag}).value().c_str()));
	return Entries.Add(Tag, Entry);
}
