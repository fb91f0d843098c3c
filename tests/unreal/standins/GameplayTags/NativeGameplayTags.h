#pragma once

#include "GameplayTagContainer.h"

class FNativeGameplayTag
{
public:
	explicit FNativeGameplayTag(FName Name) : Tag(FGameplayTag::StandInRegister(Name)) {}
	FNativeGameplayTag(const FNativeGameplayTag&) = delete;
	operator FGameplayTag() const { return Tag; }
	FGameplayTag GetTag() const { return Tag; }

private:
	FGameplayTag Tag;
};

#define UE_DECLARE_GAMEPLAY_TAG_EXTERN(TagName) extern FNativeGameplayTag TagName;
#define UE_DEFINE_GAMEPLAY_TAG(TagName, Tag) FNativeGameplayTag TagName(Tag);
