#include "AttuneSubsystem.h"

#include "AttuneConvert.h"
#include "AttuneLoad.h"
#include "AttuneRuntime.h"
#include "AttuneSpecs.h"
#include "Engine/World.h"
#include "Misc/FileHelper.h"
#include "UniversalStatsComponent.h"

UAttuneSubsystem* UAttuneSubsystem::Get(const UObject* WorldContext)
{
	const UWorld* World = WorldContext ? WorldContext->GetWorld() : nullptr;
	return World ? World->GetSubsystem<UAttuneSubsystem>() : nullptr;
}

bool UAttuneSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}

TSharedPtr<FAttuneRuntime> UAttuneSubsystem::GetRuntime(bool bAuthority)
{
	if (bEnded)
	{
		return nullptr;
	}
	TSharedPtr<FAttuneRuntime>& Runtime = bAuthority ? Authority : Mirror;
	if (!Runtime.IsValid())
	{
		Runtime = FAttuneRuntime::Create(bAuthority, Content);
	}
	return Runtime;
}

void UAttuneSubsystem::Deinitialize()
{
	bEnded = true;
	// The objects stay until the subsystem is collected, because a call further up the stack may be using them.
	for (FAttuneRuntime* Runtime : {Authority.Get(), Mirror.Get()})
	{
		if (Runtime)
		{
			Runtime->Shutdown();
		}
	}
	Content = FAttuneContent();
	Super::Deinitialize();
}

void UAttuneSubsystem::Tick(float DeltaTime)
{
	Super::Tick(DeltaTime);
	if (bEnded || !Authority.IsValid())
	{
		return;
	}
	const UWorld* World = GetWorld();
	if (!World->IsPaused())
	{
		Authority->Advance(DeltaTime);
	}
	Authority->FlushReplication(World->GetNetMode() != NM_Standalone);
}

TStatId UAttuneSubsystem::GetStatId() const
{
	RETURN_QUICK_DECLARE_CYCLE_STAT(UAttuneSubsystem, STATGROUP_Tickables);
}

static bool HasRuntimeOrExplain(const TSharedPtr<FAttuneRuntime>& Runtime, FString& OutError)
{
	OutError = Runtime.IsValid() ? TEXT("") : TEXT("the Attune library is not loaded, or the world has ended");
	return Runtime.IsValid();
}

static bool LoadJsonBytes(const TSharedPtr<FAttuneRuntime>& Runtime, std::string_view Json, FString& OutError)
{
	if (!HasRuntimeOrExplain(Runtime, OutError))
	{
		return false;
	}
	const attune::Status Status = Runtime->GetWorld().definitions().load(Json);
	if (Status != attune::Status::Ok)
	{
		OutError = AttuneConvert::LastError();
	}
	return Runtime->Finish(Status, TEXT("Loading definitions"));
}

bool UAttuneSubsystem::LoadDefinitions(const FString& Json, FString& OutError)
{
	return LoadJsonBytes(GetRuntime(), TCHAR_TO_UTF8(*Json), OutError);
}

bool UAttuneSubsystem::LoadDefinitionsFromFile(const FString& FilePath, FString& OutError)
{
	TArray<uint8> Bytes;
	if (!FFileHelper::LoadFileToArray(Bytes, *FilePath))
	{
		OutError = FString::Printf(TEXT("could not read %s"), *FilePath);
		return false;
	}
	const std::string_view Json(reinterpret_cast<const char*>(Bytes.GetData()), static_cast<std::size_t>(Bytes.Num()));
	return LoadJsonBytes(GetRuntime(), Json, OutError);
}

bool UAttuneSubsystem::SaveWorld(FAttuneWorldSave& OutSave, FString& OutError)
{
	return HasRuntimeOrExplain(GetRuntime(), OutError) && FAttuneLoad::SaveWorld(*Authority, OutSave, OutError);
}

bool UAttuneSubsystem::LoadWorld(const FAttuneWorldSave& Save, FString& OutError)
{
	return HasRuntimeOrExplain(GetRuntime(), OutError) && FAttuneLoad::LoadWorld(*Authority, Save, OutError);
}

static std::vector<attune::Condition> ToConditions(FAttuneRuntime& Runtime, const FAttuneTagFilter& Filter)
{
	std::vector<attune::Condition> Terms{attune::condition(FAttuneRuntime::ProxyTag(), attune::Test::NotExists)};
	for (const attune::Tag Tag : Runtime.GetNames().ToTags(Filter.MustHaveTags))
	{
		Terms.push_back(attune::condition(Tag, attune::Test::Exists, attune::Match::Hierarchical));
	}
	for (const attune::Tag Tag : Runtime.GetNames().ToTags(Filter.MustNotHaveTags))
	{
		Terms.push_back(attune::condition(Tag, attune::Test::NotExists, attune::Match::Hierarchical));
	}
	return Terms;
}

int32 UAttuneSubsystem::ModifyStatWhere(
	const FAttuneTagFilter& Filter, FGameplayTag StatTag, EAttuneOperation Operation, float Magnitude)
{
	if (!GetRuntime().IsValid() || !StatTag.IsValid())
	{
		return 0;
	}
	const auto Reached = Authority->GetWorld().attributes().apply_where(Authority->GetNames().ToTag(StatTag),
		AttuneConvert::ToOp(Operation), Magnitude, ToConditions(*Authority, Filter));
	Authority->FinishStatWrite(Reached.status(), TEXT("ModifyStatWhere"));
	return static_cast<int32>(Reached.value());
}

int32 UAttuneSubsystem::ApplyEffectWhere(const FAttuneTagFilter& Filter, const FUniversalEffectSpec& EffectSpec)
{
	if (!GetRuntime().IsValid())
	{
		return 0;
	}
	const FAttuneResolvedSpec Resolved = AttuneResolveSpec(
		*Authority, EffectSpec, [this, Filter](const FUniversalEffectSpec& Later) { ApplyEffectWhere(Filter, Later); });
	if (!Resolved)
	{
		return 0;
	}
	return Authority->FinishCount(Authority->GetWorld().effects().apply_where(
									  Resolved.Definition, ToConditions(*Authority, Filter), Resolved.Context),
		TEXT("ApplyEffectWhere"));
}

int32 UAttuneSubsystem::ApplyNamedEffectWhere(const FAttuneTagFilter& Filter, FName Effect, AActor* Source, float Level)
{
	if (!GetRuntime().IsValid())
	{
		return 0;
	}
	const attune::Context Context{Authority->ResolveInstigator(Source, true), Level};
	return Authority->FinishCount(Authority->GetWorld().effects().apply_where(
									  Authority->GetNames().ToTag(Effect), ToConditions(*Authority, Filter), Context),
		TEXT("ApplyNamedEffectWhere"));
}

int32 UAttuneSubsystem::ApplyEffectToMany(
	const TArray<UUniversalStatsComponent*>& Components, const FUniversalEffectSpec& EffectSpec)
{
	if (!GetRuntime().IsValid())
	{
		return 0;
	}
	const FAttuneResolvedSpec Resolved = AttuneResolveSpec(*Authority, EffectSpec,
		[this, Components](const FUniversalEffectSpec& Later) { ApplyEffectToMany(Components, Later); });
	if (!Resolved)
	{
		return 0;
	}
	// Two passes, because the first raises delegates that may destroy components.
	for (UUniversalStatsComponent* Component : Components)
	{
		FAttuneActor::ForApplying(Component);
	}
	std::vector<attune::Actor> Targets;
	for (const UUniversalStatsComponent* Component : Components)
	{
		const FAttuneActor Actor = FAttuneActor::ForReading(Component);
		if (Actor.Runtime == Authority.Get())
		{
			Targets.push_back(Actor.Id);
		}
	}

	std::vector<attune::Outcome> Outcomes(Targets.size(), attune::Outcome::Blocked);
	Authority->Finish(
		Authority->GetWorld().effects().apply_batch(Targets, Resolved.Definition, Resolved.Context, {}, Outcomes),
		TEXT("ApplyEffectToMany"));
	int32 Applied = 0;
	for (const attune::Outcome Outcome : Outcomes)
	{
		Applied += Outcome == attune::Outcome::Applied || Outcome == attune::Outcome::Stacked ? 1 : 0;
	}
	return Applied;
}

int32 UAttuneSubsystem::CountWhere(const FAttuneTagFilter& Filter)
{
	uint32 Count = 0;
	for (FAttuneRuntime* Runtime : {Authority.Get(), Mirror.Get()})
	{
		Count += Runtime ? Runtime->GetWorld().tags().count_matching(ToConditions(*Runtime, Filter)).value() : 0;
	}
	return static_cast<int32>(Count);
}

TArray<UUniversalStatsComponent*> UAttuneSubsystem::FindWhere(const FAttuneTagFilter& Filter)
{
	TArray<UUniversalStatsComponent*> Found;
	for (FAttuneRuntime* Runtime : {Authority.Get(), Mirror.Get()})
	{
		std::vector<attune::Actor> Actors;
		if (Runtime)
		{
			Runtime->GetWorld().tags().list_matching(ToConditions(*Runtime, Filter), Actors);
		}
		for (const attune::Actor Actor : Actors)
		{
			if (UUniversalStatsComponent* Component = Runtime->FindComponent(attune::bits(Actor)))
			{
				Found.Add(Component);
			}
		}
	}
	return Found;
}
