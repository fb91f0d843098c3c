// Worlds, actors and components, with the engine's order of life-cycle calls.
#include "Engine/Engine.h"
#include "Components/SceneComponent.h"
#include "Engine/DataAsset.h"
#include "Engine/World.h"
#include "GameFramework/GameModeBase.h"
#include "GameFramework/GameStateBase.h"
#include "Kismet/BlueprintAsyncActionBase.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "Kismet/GameplayStatics.h"
#include "NiagaraFunctionLibrary.h"
#include "NiagaraSystem.h"
#include "Sound/SoundBase.h"
#include "StandInReflection.h"
#include "Subsystems/WorldSubsystem.h"

#define STANDIN_DEFINE_CLASS(Class) \
	UClass* Class::StaticClass() \
	{ \
		static UClass* const Made = StandIn::AddNativeClass<Class>("/Script/Engine." #Class); \
		return Made; \
	}

STANDIN_DEFINE_CLASS(AActor)
STANDIN_DEFINE_CLASS(AGameModeBase)
STANDIN_DEFINE_CLASS(AGameStateBase)
STANDIN_DEFINE_CLASS(UActorComponent)
STANDIN_DEFINE_CLASS(UBlueprintAsyncActionBase)
STANDIN_DEFINE_CLASS(UBlueprintFunctionLibrary)
STANDIN_DEFINE_CLASS(UDataAsset)
STANDIN_DEFINE_CLASS(UNiagaraSystem)
STANDIN_DEFINE_CLASS(USceneComponent)
STANDIN_DEFINE_CLASS(USoundBase)
STANDIN_DEFINE_CLASS(UTickableWorldSubsystem)
STANDIN_DEFINE_CLASS(UWorld)

static UEngine Engine;
UEngine* GEngine = &Engine;
FAttachmentTransformRules FAttachmentTransformRules::SnapToTargetNotIncludingScale;

UActorComponent::UActorComponent()
{
	if (AActor* Owner = GetOwner())
	{
		Owner->StandInComponents.Add(this);
	}
}

AActor* UActorComponent::GetOwner() const
{
	return Cast<AActor>(GetOuter());
}

ENetMode UActorComponent::GetNetMode() const
{
	return GetWorld() ? GetWorld()->GetNetMode() : NM_Standalone;
}

void UActorComponent::RegisterComponent()
{
	OnRegister();
	check(bRegistered);
	if (GetOwner()->HasActorBegunPlay() && !bHasBegunPlay)
	{
		BeginPlay();
	}
}

void UActorComponent::UnregisterComponent()
{
	if (bRegistered)
	{
		OnUnregister();
		check(!bRegistered);
	}
}

void UActorComponent::DestroyComponent()
{
	if (bHasBegunPlay)
	{
		EndPlay(EEndPlayReason::Destroyed);
	}
	UnregisterComponent();
	GetOwner()->StandInComponents.Remove(this);
	bStandInGarbage = true;
}

void UActorComponent::BeginPlay()
{
	check(bRegistered && !bHasBegunPlay);
	bHasBegunPlay = true;
}

void UActorComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	check(bHasBegunPlay);
	bHasBegunPlay = false;
}

ENetMode AActor::GetNetMode() const
{
	return GetWorld()->GetNetMode();
}

void AActor::DispatchBeginPlay()
{
	if (!bStandInPlaying)
	{
		BeginPlay();
		check(bStandInPlaying);
	}
}

void AActor::BeginPlay()
{
	for (UActorComponent* Component : TArray<UActorComponent*>(StandInComponents))
	{
		Component->BeginPlay();
		check(Component->HasBegunPlay());
	}
	bStandInPlaying = true;
}

void AActor::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	for (UActorComponent* Component : TArray<UActorComponent*>(StandInComponents))
	{
		if (Component->HasBegunPlay())
		{
			Component->EndPlay(EndPlayReason);
		}
	}
}

void AActor::StandInEndPlay(EEndPlayReason::Type Reason)
{
	if (std::exchange(bStandInPlaying, false))
	{
		EndPlay(Reason);
	}
}

bool AActor::Destroy()
{
	if (GetWorld()->StandInActors.Remove(this) > 0)
	{
		StandInEndPlay(EEndPlayReason::Destroyed);
		for (UActorComponent* Component : TArray<UActorComponent*>(StandInComponents))
		{
			Component->DestroyComponent();
		}
		bStandInGarbage = true;
	}
	return true;
}

bool AActor::AttachToActor(AActor* ParentActor, const FAttachmentTransformRules& AttachmentRules)
{
	const bool bBothHaveRoots = RootComponent && ParentActor->RootComponent;
	StandInParent = bBothHaveRoots ? ParentActor : nullptr;
	return bBothHaveRoots;
}

void AActor::StandInCollect(StandIn::FCollector& Collector)
{
	Collector.Visit(StandInComponents);
}

double AGameStateBase::GetServerWorldTimeSeconds() const
{
	return GetWorld()->GetTimeSeconds() + StandInServerLead;
}

void AGameModeBase::StartPlay()
{
	GetWorld()->bStandInPlaying = true;
	for (AActor* Actor : TArray<AActor*>(GetWorld()->StandInActors))
	{
		Actor->DispatchBeginPlay();
	}
}

UWorld* UWorld::CreateWorld(const EWorldType::Type InWorldType, bool bInformEngineOfWorld, FName WorldName)
{
	UWorld* World = NewObject<UWorld>(nullptr, StaticClass(), WorldName);
	World->AddToRoot();
	for (UClass* Class : StandIn::GetClasses())
	{
		if (Class->GetSuperClass() == UTickableWorldSubsystem::StaticClass() &&
			Class->GetDefaultObject<UTickableWorldSubsystem>()->DoesSupportWorldType(InWorldType))
		{
			World->StandInSubsystems.Add(NewObject<UObject>(World, Class));
		}
	}
	return World;
}

void UWorld::DestroyWorld(bool bInformEngineOfWorld)
{
	// Like the engine's, this does not end play. A level change does that first.
	for (AActor* Actor : StandInActors)
	{
		for (UActorComponent* Component : Actor->StandInComponents)
		{
			Component->UnregisterComponent();
		}
	}
	for (UObject* Subsystem : TArray<UObject*>(std::move(StandInSubsystems)))
	{
		Cast<UTickableWorldSubsystem>(Subsystem)->Deinitialize();
		check(!Cast<UTickableWorldSubsystem>(Subsystem)->bStandInTicking);
	}
	RemoveFromRoot();
}

AActor* UWorld::StandInSpawn(UClass* Class, const FVector& Location, FName Name)
{
	AActor* Actor = NewObject<AActor>(this, Class, Name);
	Actor->StandInLocation = Location;
	StandInActors.Add(Actor);
	for (UActorComponent* Component : Actor->StandInComponents)
	{
		Component->RegisterComponent();
	}
	if (bStandInPlaying)
	{
		Actor->DispatchBeginPlay();
	}
	return Actor;
}

void UWorld::Tick(ELevelTick TickType, float DeltaSeconds)
{
	// The engine's default world settings cut a frame to 0.4 s.
	const float Seconds = FMath::Clamp(DeltaSeconds, 0.f, 0.4f) * StandInDilation;
	if (!bStandInPaused)
	{
		StandInSeconds += Seconds;
		for (AActor* Actor : TArray<AActor*>(StandInActors))
		{
			if (IsValid(Actor) && Actor->HasActorBegunPlay() && Actor->PrimaryActorTick.bCanEverTick)
			{
				Actor->Tick(Seconds);
			}
			if (Actor->StandInLifeSpan > 0.f && (Actor->StandInLifeSpan -= Seconds) <= 0.f)
			{
				Actor->Destroy();
			}
		}
	}
	for (UObject* Object : TArray<UObject*>(StandInSubsystems))
	{
		UTickableWorldSubsystem* Subsystem = Cast<UTickableWorldSubsystem>(Object);
		if (!bStandInPaused || Subsystem->IsTickableWhenPaused())
		{
			Subsystem->Tick(Seconds);
		}
	}
}

void UWorld::StandInCollect(StandIn::FCollector& Collector)
{
	Collector.Visit(StandInActors);
	Collector.Visit(StandInSubsystems);
}

void StandIn::Multicast(UObject& Sender, FUpdate Call)
{
	if (Sender.GetWorld()->StandInSend)
	{
		Sender.GetWorld()->StandInSend(Sender, Call);
	}
	Call(Sender);
}

void UGameplayStatics::PlaySoundAtLocation(const UObject* WorldContextObject, USoundBase* Sound, FVector Location)
{
	WorldContextObject->GetWorld()->StandInSounds.Add(Location);
}

void UNiagaraFunctionLibrary::SpawnSystemAtLocation(
	const UObject* WorldContextObject, UNiagaraSystem* SystemTemplate, FVector Location)
{
	WorldContextObject->GetWorld()->StandInParticles.Add(Location);
}
