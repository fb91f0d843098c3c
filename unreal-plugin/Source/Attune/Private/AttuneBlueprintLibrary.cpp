#include "AttuneBlueprintLibrary.h"

#include "AttuneActor.h"
#include "AttuneConvert.h"
#include "GameFramework/Actor.h"
#include "UniversalStatsComponent.h"

static_assert(static_cast<uint32>(EAttuneExplainKind::Result) == ATTUNE_EXPLAIN_RESULT, "same order");
static_assert(static_cast<uint32>(EAttuneExplainState::Outranked) == ATTUNE_EXPLAIN_OUTRANKED, "same order");

static std::vector<attune::NamedValue> ToNamedValues(const FAttuneActor& Actor, const TMap<FName, float>& Values)
{
	std::vector<attune::NamedValue> Named;
	for (const TPair<FName, float>& Value : Values)
	{
		Named.push_back(attune::named_value(Actor.ToTag(Value.Key), Value.Value));
	}
	return Named;
}

/** Runs Call with the caster and the target, unless one of them rules the activation out. */
template <typename CallType>
static EAttuneOutcome WithCasterAndTarget(
	UUniversalStatsComponent* Stats, UUniversalStatsComponent* AbilityTarget, const TCHAR* Action, const CallType& Call)
{
	const FAttuneActor Target = FAttuneActor::ForApplying(AbilityTarget);
	const FAttuneActor Caster = FAttuneActor::ForApplying(Stats);
	if (!Caster)
	{
		return EAttuneOutcome::NotAuthority;
	}
	if (AbilityTarget && Target.Runtime != Caster.Runtime)
	{
		return EAttuneOutcome::BadTarget;
	}
	const attune::Result<attune::Outcome> Outcome = Call(Caster, Target.Id);
	return AttuneConvert::ToOutcome(Caster.Runtime->Finish(Outcome.status(), Action), Outcome.value());
}

static void SetInTagSet(
	UUniversalStatsComponent* Stats, attune::TagSet Set, FName Name, bool bHeld, const TCHAR* Action)
{
	if (const FAttuneActor Actor = FAttuneActor::ForWriting(Stats))
	{
		const attune::Tags Sets = Actor.World().tags();
		const attune::Tag Tag = Actor.ToTag(Name);
		Actor.Runtime->Finish(bHeld ? Sets.add(Actor.Id, Tag, Set) : Sets.remove(Actor.Id, Tag, Set), Action);
	}
}

EAttuneOutcome UAttuneBlueprintLibrary::ApplyNamedEffect(UUniversalStatsComponent* Stats, FName Effect,
	const TMap<FName, float>& Values, FGuid& OutHandle, AActor* Source, float Level)
{
	OutHandle = FGuid();
	const FAttuneActor Actor = FAttuneActor::ForApplying(Stats);
	if (!Actor)
	{
		return EAttuneOutcome::NotAuthority;
	}
	const attune::Context Context{Actor.Runtime->ResolveInstigator(Source, true), Level, ToNamedValues(Actor, Values)};
	const auto Applied = Actor.World().effects().apply(Actor.Id, Actor.ToTag(Effect), Context);
	OutHandle = AttuneConvert::ToGuid(Actor.World(), Applied.value().effect);
	return AttuneConvert::ToOutcome(
		Actor.Runtime->Finish(Applied.status(), TEXT("ApplyNamedEffect")), Applied.value().outcome);
}

int32 UAttuneBlueprintLibrary::RemoveNamedEffect(UUniversalStatsComponent* Stats, FName Effect, int32 StacksToRemove)
{
	const FAttuneActor Actor = FAttuneActor::ForWriting(Stats);
	if (!Actor || StacksToRemove == 0)
	{
		return 0;
	}
	return Actor.Runtime->FinishCount(Actor.World().effects().remove_by_definition(
										  Actor.Id, Actor.ToTag(Effect), AttuneConvert::ToStacks(StacksToRemove)),
		TEXT("RemoveNamedEffect"));
}

TArray<FAttuneActiveEffect> UAttuneBlueprintLibrary::GetActiveEffects(const UUniversalStatsComponent* Stats)
{
	const FAttuneActor Actor = FAttuneActor::ForReading(Stats);
	std::vector<attune::EffectInfo> Running;
	if (Actor && Actor.Runtime->IsAuthority())
	{
		Actor.World().effects().list(Actor.Id, Running);
	}
	TArray<FAttuneActiveEffect> Result;
	for (const attune::EffectInfo& Info : Running)
	{
		FAttuneActiveEffect Effect;
		Effect.Handle = AttuneConvert::ToGuid(Actor.World(), attune::Effect{Info.effect});
		Effect.Name = Actor.Runtime->GetNames().ToName(Info.definition);
		Effect.Source = Actor.Runtime->FindOwner(Info.instigator);
		Effect.Stacks = static_cast<int32>(Info.stacks);
		Effect.SecondsLeft = Info.end_tick == attune::FOREVER ? -1.f : static_cast<float>(Info.seconds_left);
		Effect.bSuspended = Info.suspended != 0;
		Result.Add(Effect);
	}
	return Result;
}

FGuid UAttuneBlueprintLibrary::AddModifier(
	UUniversalStatsComponent* Stats, FGameplayTag StatTag, EAttuneOperation Operation, float Magnitude, float Seconds)
{
	const FAttuneActor Actor = FAttuneActor::ForWriting(Stats);
	if (!Actor || !StatTag.IsValid())
	{
		return FGuid();
	}
	if (FMath::IsNaN(Seconds))
	{
		UE_LOG(LogAttune, Error, TEXT("AddModifier: Seconds is NaN"));
		return FGuid();
	}
	attune::Lasting Lasting;
	Lasting.attribute = Actor.ToTag(StatTag);
	Lasting.op = AttuneConvert::ToOp(Operation);
	Lasting.magnitude = Magnitude;
	Lasting.ticks = Seconds > 0.f ? Actor.World().ticks_in(Seconds).value() : attune::FOREVER;
	const auto Applied = Actor.World().effects().apply_lasting(Actor.Id, Lasting);
	Actor.Runtime->FinishStatWrite(Applied.status(), TEXT("AddModifier"));
	return AttuneConvert::ToGuid(Actor.World(), Applied.value().effect);
}

void UAttuneBlueprintLibrary::SetImmunity(UUniversalStatsComponent* Stats, FGameplayTag AssetTag, bool bImmune)
{
	SetInTagSet(Stats, attune::TagSet::Immunity, AssetTag.GetTagName(), bImmune, TEXT("SetImmunity"));
}

void UAttuneBlueprintLibrary::SendGameplayEvent(
	UUniversalStatsComponent* Stats, FGameplayTag EventTag, AActor* Other, float Value)
{
	if (const FAttuneActor Actor = FAttuneActor::ForApplying(Stats))
	{
		const attune::Actor OtherActor = Actor.Runtime->ResolveInstigator(Other, false);
		Actor.Runtime->Finish(
			Actor.World().events().send(Actor.Id, Actor.ToTag(EventTag), OtherActor, Value), TEXT("SendGameplayEvent"));
	}
}

FAttuneDamageResult UAttuneBlueprintLibrary::DealDamage(
	UUniversalStatsComponent* Stats, float Amount, const FGameplayTagContainer& DamageTags, AActor* Source)
{
	FAttuneDamageResult Result;
	const FAttuneActor Actor = FAttuneActor::ForApplying(Stats);
	if (!Actor)
	{
		Result.Outcome = EAttuneOutcome::NotAuthority;
		return Result;
	}
	const attune::Actor Attacker = Actor.Runtime->ResolveInstigator(Source, true);
	const auto Hit =
		Actor.World().effects().deal_damage(Attacker, Actor.Id, Amount, Actor.Runtime->GetNames().ToTags(DamageTags));
	Result.Outcome = AttuneConvert::ToOutcome(
		Actor.Runtime->Finish(Hit.status(), TEXT("DealDamage")), attune::Outcome{Hit.value().outcome});
	Result.Absorbed = static_cast<float>(Hit.value().absorbed);
	Result.Dealt = static_cast<float>(Hit.value().dealt);
	Result.bKilled = Hit.value().killed != 0;
	return Result;
}

void UAttuneBlueprintLibrary::SetAbilityGranted(UUniversalStatsComponent* Stats, FName Ability, bool bGranted)
{
	SetInTagSet(Stats, attune::TagSet::Ability, Ability, bGranted, TEXT("SetAbilityGranted"));
}

EAttuneOutcome UAttuneBlueprintLibrary::CheckAbility(
	UUniversalStatsComponent* Stats, FName Ability, UUniversalStatsComponent* AbilityTarget)
{
	return WithCasterAndTarget(Stats, AbilityTarget, TEXT("CheckAbility"),
		[Ability](const FAttuneActor& Caster, attune::Actor Target)
		{ return Caster.World().abilities().can_activate(Caster.Id, Caster.ToTag(Ability), Target); });
}

EAttuneOutcome UAttuneBlueprintLibrary::ActivateAbility(UUniversalStatsComponent* Stats, FName Ability,
	const TMap<FName, float>& Values, UUniversalStatsComponent* AbilityTarget, float Level)
{
	return WithCasterAndTarget(Stats, AbilityTarget, TEXT("ActivateAbility"),
		[&](const FAttuneActor& Caster, attune::Actor Target)
		{
			const attune::Context Context{Caster.Id, Level, ToNamedValues(Caster, Values)};
			return Caster.World().abilities().activate(Caster.Id, Caster.ToTag(Ability), Target, Context);
		});
}

int32 UAttuneBlueprintLibrary::CancelAbilities(UUniversalStatsComponent* Stats, FName AbilityOrTag)
{
	const FAttuneActor Actor = FAttuneActor::ForWriting(Stats);
	if (!Actor)
	{
		return 0;
	}
	return Actor.Runtime->FinishCount(
		Actor.World().abilities().cancel(Actor.Id, Actor.ToTag(AbilityOrTag)), TEXT("CancelAbilities"));
}

FAttuneAbilityState UAttuneBlueprintLibrary::GetAbilityState(const UUniversalStatsComponent* Stats, FName Ability)
{
	FAttuneAbilityState Result;
	if (const FAttuneActor Actor = FAttuneActor::ForReading(Stats))
	{
		const attune::AbilityState State = Actor.World().abilities().state(Actor.Id, Actor.ToTag(Ability)).value();
		Result.bGranted = State.granted != 0;
		Result.bActive = State.active != 0;
		Result.Charges = static_cast<int32>(State.charges);
		Result.MaxCharges = static_cast<int32>(State.max_charges);
		Result.CooldownSeconds = static_cast<float>(State.cooldown_seconds);
		Result.RechargeSeconds = static_cast<float>(State.recharge_seconds);
		Result.ActiveSeconds = static_cast<float>(State.active_seconds);
	}
	return Result;
}

TArray<FAttuneExplainLine> UAttuneBlueprintLibrary::ExplainStat(
	const UUniversalStatsComponent* Stats, FGameplayTag StatTag)
{
	const FAttuneActor Actor = FAttuneActor::ForReading(Stats);
	std::vector<attune::ExplainLine> Lines;
	if (Actor)
	{
		Actor.World().attributes().explain(Actor.Id, Actor.ToTag(StatTag), Lines);
	}
	TArray<FAttuneExplainLine> Result;
	for (const attune::ExplainLine& Line : Lines)
	{
		FAttuneExplainLine Converted;
		Converted.Kind = static_cast<EAttuneExplainKind>(Line.kind);
		Converted.Operation = static_cast<EAttuneOperation>(Line.op);
		Converted.State = static_cast<EAttuneExplainState>(Line.state);
		Converted.Value = static_cast<float>(Line.value);
		Converted.Stacks = static_cast<int32>(Line.stacks);
		Converted.Name = Actor.Runtime->GetNames().ToName(Line.name);
		Converted.Source = Actor.Runtime->FindOwner(Line.source);
		Result.Add(Converted);
	}
	return Result;
}

FString UAttuneBlueprintLibrary::ExplainStatAsText(const UUniversalStatsComponent* Stats, FGameplayTag StatTag)
{
	const FAttuneActor Actor = FAttuneActor::ForReading(Stats);
	if (!Actor)
	{
		return FString();
	}
	return UTF8_TO_TCHAR(Actor.World().attributes().explain_text(Actor.Id, Actor.ToTag(StatTag)).value().c_str());
}
