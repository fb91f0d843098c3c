#include "AttuneCatalog.h"

#include "AttuneConvert.h"
#include "AttuneRuntime.h"
#include "Hash/CityHash.h"
#include "UObject/Class.h"

static_assert(static_cast<uint32>(EEffectDurationType::Infinite) == ATTUNE_DURATION_INFINITE, "same order");
static_assert(static_cast<uint32>(EEffectStackingType::AddStack) == ATTUNE_STACKING_ADD_STACK, "same order");
static_assert(static_cast<uint32>(EStatTriggerCondition::EqualTo) == ATTUNE_THRESHOLD_EQUAL, "same order");

void FAttuneCatalog::Load(UAttuneDefinitions* Asset)
{
	if (Asset && !Content.Definitions.Contains(Asset))
	{
		Content.Definitions.Add(Asset);
		AttuneConvert::Check(World.definitions().load(TCHAR_TO_UTF8(*Asset->Json)), *Asset->GetPathName());
	}
}

attune::Tag FAttuneCatalog::DeclareStat(FName Name)
{
	attune::AttributeDefinition Stat;
	Stat.name = Names.ToTag(Name);
	Stat.pool = true;
	Stat.optional = true;
	if (Stat.name != attune::Tag{} && !World.definitions().contains(attune::DefinitionKind::Attribute, Stat.name))
	{
		// Inside a hook this is refused, and the write that follows declares the stat in the same way.
		World.definitions().define(Stat);
		Content.Stats.AddUnique(Name);
	}
	return Stat.name;
}

template <typename RowType> static uint64 HashRows(const std::vector<RowType>& Rows, uint64 Seed)
{
	const uint32 Size = static_cast<uint32>(Rows.size() * sizeof(RowType));
	return Size == 0 ? Seed + 1 : CityHash64WithSeed(reinterpret_cast<const char*>(Rows.data()), Size, Seed);
}

attune::Tag FAttuneCatalog::DefineProfile(FAttunePresetSet Presets)
{
	attune::ProfileDefinition Profile = Describe(Presets);
	if (Presets.Profile.IsNone())
	{
		// Named after what it says, so that components share it.
		const uint64 Hash = HashRows(Profile.values, HashRows(Profile.clamps, HashRows(Profile.triggers, 0)));
		Presets.Profile = FName(*FString::Printf(TEXT("Presets.%016llx"), Hash));
	}
	Profile.name = Names.ToTag(Presets.Profile);
	if (!World.definitions().contains(attune::DefinitionKind::Profile, Profile.name))
	{
		if (!AttuneConvert::Check(World.definitions().define(Profile), TEXT("A stats component's presets")))
		{
			return attune::Tag{};
		}
		Content.PresetSets.Add(MoveTemp(Presets));
	}
	return Profile.name;
}

attune::ProfileDefinition FAttuneCatalog::Describe(const FAttunePresetSet& Presets)
{
	// Rows that a designer has added but not filled in are skipped.
	attune::ProfileDefinition Profile;
	for (const FStatValuePair& Pair : Presets.Values)
	{
		if (Pair.StatTag.IsValid())
		{
			Profile.values.push_back(attune::attribute_value(DeclareStat(Pair.StatTag.GetTagName()), Pair.Value));
		}
	}
	for (const TPair<FGameplayTag, FStatClampRule>& Entry : Presets.Clamps)
	{
		const FStatClampRule& Rule = Entry.Value;
		if (Rule.bEnabled && Entry.Key.IsValid())
		{
			const bool bFollows = Rule.bMaxBoundToAnotherStat && Rule.MaxBoundaryStatTag.IsValid();
			Profile.clamps.push_back(attune::clamp(DeclareStat(Entry.Key.GetTagName()),
				Rule.bHasMinimum ? std::optional<double>(Rule.MinValue) : std::nullopt,
				Rule.bHasAbsoluteMax && !bFollows ? std::optional<double>(Rule.AbsoluteMaxValue) : std::nullopt,
				bFollows ? DeclareStat(Rule.MaxBoundaryStatTag.GetTagName()) : attune::Tag{}, Rule.bLogClampEvents));
		}
	}
	for (const FStatTriggerRule& Rule : Presets.Triggers)
	{
		if (Rule.StatToWatch.IsValid() && Rule.EventTagToFire.IsValid())
		{
			Profile.triggers.push_back(attune::trigger(DeclareStat(Rule.StatToWatch.GetTagName()),
				static_cast<attune::Threshold>(Rule.Condition), Rule.Threshold, Names.ToTag(Rule.EventTagToFire)));
		}
	}
	return Profile;
}

FAttuneEffectClass FAttuneCatalog::DefineNewEffect(UClass* EffectClass)
{
	if (!EffectClass || !EffectClass->IsChildOf(UUniversalStatEffect::StaticClass()))
	{
		return FAttuneEffectClass();
	}

	attune::EffectDefinition Definition = Describe(*EffectClass->GetDefaultObject<UUniversalStatEffect>());
	Definition.name = AttuneConvert::ToTag(EffectClass->GetPathName());
	Definition.parent = DefineEffect(EffectClass->GetSuperClass()).Definition;
	if (!AttuneConvert::Check(World.definitions().define(Definition), *EffectClass->GetPathName()))
	{
		return FAttuneEffectClass();
	}
	Content.EffectClasses.AddUnique(EffectClass);
	EffectClasses.Add(attune::bits(Definition.name), EffectClass);
	return Effects.Add(EffectClass, FAttuneEffectClass{Definition.name, Definition.magnitude_hook});
}

attune::EffectDefinition FAttuneCatalog::Describe(const UUniversalStatEffect& Effect)
{
	// The details panel keeps values that the chosen types make irrelevant. They are left out, not refused.
	attune::EffectDefinition Definition;
	Definition.duration_type = static_cast<attune::DurationType>(Effect.DurationType);
	Definition.asset_tag = Names.ToTag(Effect.AssetTag);
	Definition.chance = FMath::Clamp(Effect.ApplicationChance, 0.f, 1.f);
	Definition.cues = Names.ToTags(Effect.GameplayCues);
	Definition.required_tags = Names.ToTags(Effect.TargetMustHaveTags);
	Definition.blocking_tags = Names.ToTags(Effect.TargetMustNotHaveTags);
	Definition.removes = Names.ToTags(Effect.RemoveEffectsWithTags);
	Definition.magnitude_hook = Effect.UsesMagnitudeHook();
	for (const FStatModifierInfo& Modifier : Effect.Modifiers)
	{
		if (Modifier.StatTag.IsValid())
		{
			Definition.modifiers.push_back(attune::modifier(DeclareStat(Modifier.StatTag.GetTagName()),
				AttuneConvert::ToOp(Modifier.Operation), Modifier.Magnitude));
		}
	}
	if (Effect.DurationType == EEffectDurationType::Instant)
	{
		return Definition;
	}

	if (Effect.DurationType == EEffectDurationType::HasDuration)
	{
		Definition.duration_seconds = FMath::Max(Effect.Duration, 1.f / FAttuneRuntime::TicksPerSecond);
	}
	Definition.period_seconds = FMath::Max(Effect.Period, 0.f);
	Definition.granted_tags = Names.ToTags(Effect.GrantedTags);
	if (Effect.AssetTag.IsValid())
	{
		Definition.stacking = static_cast<attune::Stacking>(Effect.StackingType);
		Definition.max_stacks = static_cast<uint32>(FMath::Max(Effect.MaxStacks, 1));
		Definition.scale_with_stacks = Effect.bScaleWithStacks;
	}
	return Definition;
}

const UUniversalStatEffect* FAttuneCatalog::FindDefaults(std::uint64_t Definition) const
{
	UClass* Class = EffectClasses.FindRef(Definition).Get();
	return Class ? Class->GetDefaultObject<UUniversalStatEffect>() : nullptr;
}

void FAttuneCatalog::Define(const FAttuneContent& Saved)
{
	for (UAttuneDefinitions* Asset : Saved.Definitions)
	{
		Load(Asset);
	}
	for (const FName& Stat : Saved.Stats)
	{
		DeclareStat(Stat);
	}
	for (const FAttunePresetSet& Presets : Saved.PresetSets)
	{
		DefineProfile(Presets);
	}
	for (const TSubclassOf<UUniversalStatEffect>& EffectClass : Saved.EffectClasses)
	{
		DefineEffect(EffectClass);
	}
}
