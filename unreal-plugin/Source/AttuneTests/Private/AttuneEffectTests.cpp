// Effect classes: time, stacks, tags and removal.
#include "AttuneTestCase.h"

ATTUNE_TEST(Effects, PeriodicDamageIsTheSameAtAnyFrameRate)
{
	const UAttuneTestEffect& Poison = DefinePoison();
	for (const int32 FramesPerSecond : {30, 50, 60, 144})
	{
		Stats->SetStatValue(Health, 100.f);
		Stats->ApplyEffectToSelf(Poison);
		Run(6.f, FramesPerSecond);
		ATTUNE_EXPECT(Value(Health), 50);
	}
	Stats->ApplyEffectToSelf(Poison);
	Subsystem->Tick(5.f);
	ATTUNE_EXPECT(Value(Health), 0);
	ATTUNE_EXPECT(!Stats->HasActiveTag(Poisoned));
}

ATTUNE_TEST(Effects, ARefreshKeepsThePhaseAndTheHandle)
{
	UAttuneTestEffect& Poison = DefinePoison();
	Poison.StackingType = EEffectStackingType::RefreshDuration;
	Poison.Duration = 4.f;
	Poison.Period = 3.f;
	const FGuid Handle = Stats->ApplyEffectToSelf(Poison);
	for (int32 Round = 0; Round < 6; ++Round)
	{
		Run(2.f);
		ATTUNE_EXPECT(Stats->ApplyEffectToSelf(Poison) == Handle);
	}
	ATTUNE_EXPECT(Handle.IsValid());
	ATTUNE_EXPECT(Value(Health), 60);
}

ATTUNE_TEST(Effects, TicksScaleWithStacksAndLastingModifiersDoNot)
{
	const UAttuneTestEffect& Poison = DefinePoison();
	UAttuneTestEffect& Guard = DefineChild(5.f, Armor, 20.f);
	Guard.AssetTag = ShowcaseTags::Blessing;
	Guard.StackingType = EEffectStackingType::AddStack;
	Guard.MaxStacks = 3;
	for (int32 Stack = 0; Stack < 3; ++Stack)
	{
		Stats->ApplyEffectToSelf(Poison);
		Stats->ApplyEffectToSelf(Guard);
	}
	Run(1.f);
	ATTUNE_EXPECT(Value(Health), 70);
	ATTUNE_EXPECT(Value(Armor), 120);
}

ATTUNE_TEST(Effects, AnEffectOutlivesItsInstigator)
{
	UAttuneTestEffect& Poison = DefinePoison();
	Poison.Duration = 6.f;
	int32 TicksWithInstigator = 0;
	Poison.Hook = [&TicksWithInstigator](AActor* Source, float, float Magnitude)
	{
		TicksWithInstigator += Source ? 1 : 0;
		return Magnitude;
	};
	for (AActor* Caster : {SpawnHero(), Spawn<AAttuneTestActor>()})
	{
		Stats->SetStatValue(Health, 100.f);
		Stats->ApplyEffectToSelf(FUniversalEffectSpec(Poison.GetClass(), 1.f, Caster));
		TicksWithInstigator = 0;
		Run(2.f);
		Caster->Destroy();
		Run(4.f);
		ATTUNE_EXPECT(Value(Health), 40);
		ATTUNE_EXPECT(TicksWithInstigator, 2);
	}
}

ATTUNE_TEST(Effects, WhatTheMagnitudeHookAddsIsTakenBack)
{
	UAttuneTestEffect& Buff = Define(1.f, Armor, 10.f);
	Buff.Hook = [](AActor*, float Level, float Magnitude) { return Level * Magnitude; };
	Stats->ApplyEffectToSelf(FUniversalEffectSpec(Buff.GetClass(), 3.f));
	Run(1.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Armor 100>130, Armor 130>100");
	ATTUNE_EXPECT(UUniversalStatsComponent::GetEffectModifierMagnitude(Buff.GetClass(), Armor), 10);
}

ATTUNE_TEST(Effects, AnInstantAntidoteRemovesPoison)
{
	Stats->ApplyEffectToSelf(DefinePoison());
	UAttuneTestEffect& Antidote = DefineChild(0.f);
	Antidote.RemoveEffectsWithTags.AddTag(ShowcaseTags::Poison);
	ATTUNE_EXPECT(!Stats->ApplyEffectToSelf(Antidote).IsValid());
	ATTUNE_EXPECT(!Stats->HasActiveTag(Poisoned));
}

ATTUNE_TEST(Effects, AnEffectThatNamesItsOwnTagRemovesOnlyOthers)
{
	Stats->ApplyEffectToSelf(DefinePoison());
	UAttuneTestEffect& Stronger = DefineChild(5.f, Armor, -20.f);
	Stronger.AssetTag = ShowcaseTags::Poison;
	Stronger.RemoveEffectsWithTags.AddTag(ShowcaseTags::Poison);
	Stats->ApplyEffectToSelf(Stronger);
	ATTUNE_EXPECT(!Stats->HasActiveTag(Poisoned));
	ATTUNE_EXPECT(Value(Armor), 80);
}

ATTUNE_TEST(Effects, StacksAreRemovedSomeAtATime)
{
	const UAttuneTestEffect& Poison = DefinePoison();
	for (int32 Stack = 0; Stack < 6; ++Stack)
	{
		Stats->ApplyEffectToSelf(Poison);
	}
	Hero->TakeLog();
	ATTUNE_EXPECT(Stats->RemoveEffectsWithTag(ShowcaseTags::Poison, 0), 0);
	ATTUNE_EXPECT(Stats->RemoveEffectsWithTag(ShowcaseTags::Poison, 2), 1);
	ATTUNE_EXPECT(Stats->RemoveEffectsWithTag(ShowcaseTags::AnyState, 4), 1);
	ATTUNE_EXPECT(Hero->TakeLog(), "Cue.Poison x3, -State.Poisoned, -Cue.Poison");
}

ATTUNE_TEST(Effects, EffectsAreRemovedByClassByHandleOrAll)
{
	const UAttuneTestEffect& Parent = Define(-1.f, Armor, 1.f);
	const UAttuneTestEffect& Child = DefineChild(-1.f, Armor, 10.f);
	Stats->ApplyEffectToSelf(Child);
	Stats->ApplyEffectToSelf(Parent);
	ATTUNE_EXPECT(Stats->RemoveEffectsByClass(Parent.GetClass()), 2);

	const FGuid Handle = Stats->ApplyEffectToSelf(Parent);
	Stats->ApplyEffectToSelf(Child);
	ATTUNE_EXPECT(!SpawnHero()->Stats->RemoveEffectByHandle(Handle));
	ATTUNE_EXPECT(Stats->RemoveEffectByHandle(Handle));
	ATTUNE_EXPECT(!Stats->RemoveEffectByHandle(Handle));
	ATTUNE_EXPECT(Value(Armor), 110);
	Stats->ClearAllEffects();
	ATTUNE_EXPECT(Value(Armor), 100);
}

ATTUNE_TEST(Effects, ANewcomerInheritsNothing)
{
	const FGuid Handle = Stats->ApplyEffectToSelf(DefinePoison());
	Hero->Destroy();
	AAttuneTestActor* Newcomer = SpawnHero();
	Run(2.f);
	ATTUNE_EXPECT(Newcomer->TakeLog(), "");
	ATTUNE_EXPECT(!Newcomer->Stats->RemoveEffectByHandle(Handle));
	ATTUNE_EXPECT(Value(Health), 0);
}

ATTUNE_TEST(Effects, RequirementsAndChanceRefuse)
{
	UAttuneTestEffect& Hit = Define(0.f, Health, -10.f);
	Hit.TargetMustHaveTags.AddTag(ShowcaseTags::AnyState);
	Hit.TargetMustNotHaveTags.AddTag(ShowcaseTags::Immortal);
	Stats->ApplyEffectToSelf(Hit);
	Stats->AddLooseTag(Poisoned);
	Stats->ApplyEffectToSelf(Hit);
	Stats->BaseTags.AddTag(ShowcaseTags::Immortal);
	Stats->ApplyEffectToSelf(Hit);
	UAttuneTestEffect& Never = DefineChild(0.f, Health, -10.f);
	Never.ApplicationChance = 0.f;
	Stats->ApplyEffectToSelf(Never);
	Stats->ApplyEffectToSelf(FUniversalEffectSpec());
	ATTUNE_EXPECT(Hero->TakeLog(), "+State.Poisoned, Health 100>90, +State.Immortal");
}

ATTUNE_TEST(Effects, ACostIsCheckedAgainstTheStat)
{
	UClass* Cost = Define(0.f, Armor, -100.f).GetClass();
	ATTUNE_EXPECT(Stats->CanAffordEffect(Cost));
	Stats->ModifyStat(Armor, -1.f);
	ATTUNE_EXPECT(!Stats->CanAffordEffect(Cost));
}

ATTUNE_TEST(Effects, AHookMayApplyAClassThatIsNewToTheWorld)
{
	const UAttuneTestEffect& Guard = Define(1.f, Armor, 50.f);
	AActor* Source = Spawn<AAttuneTestActor>();
	Stats->Hook = [this, &Guard, Source](FGameplayTag StatTag, float Attempted)
	{
		if (StatTag == Health)
		{
			Stats->ApplyEffectToSelf(FUniversalEffectSpec(Guard.GetClass(), 1.f, Source));
		}
		return Attempted;
	};
	Stats->ModifyStat(Health, -10.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Health 100>90, Armor 100>150");
}

ATTUNE_TEST(Tags, AGrantLastsUntilTheLastEffectEnds)
{
	for (UAttuneTestEffect* Effect : {&Define(2.f), &DefineChild(5.f)})
	{
		Effect->GrantedTags.AddTag(Poisoned);
		Stats->ApplyEffectToSelf(*Effect);
	}
	Run(4.75f);
	ATTUNE_EXPECT(Stats->HasActiveTag(ShowcaseTags::AnyState));
	ATTUNE_EXPECT(Stats->GetTimeRemainingForTag(Poisoned), 0.25);
	Run(0.25f);
	ATTUNE_EXPECT(Hero->TakeLog(), "+State.Poisoned, -State.Poisoned");
}

ATTUNE_TEST(Tags, ABaseTagOutlastsAGrantAndACueIsNotActive)
{
	Stats->SetBaseTags(FGameplayTagContainer(Poisoned));
	DefinePoison().Modifiers.Reset();
	Stats->ApplyEffectToSelf(*GetMutableDefault<UAttuneTestEffect>());
	ATTUNE_EXPECT(Stats->GetAllActiveTags().Num(), 1);
	Run(5.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "+State.Poisoned, +Cue.Poison, -Cue.Poison");
	Stats->RemoveLooseTag(Poisoned);
	ATTUNE_EXPECT(Hero->TakeLog(), "-State.Poisoned");
	ATTUNE_EXPECT(Stats->BaseTags.Num(), 0);
}
