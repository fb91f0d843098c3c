#pragma once

#include "GameFramework/Actor.h"
#include "UObject/Class.h"

class AGameStateBase;

struct FActorSpawnParameters
{
	FName Name;
	AActor* Owner = nullptr;
	ESpawnActorCollisionHandlingMethod SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::Undefined;
};

class UWorld : public UObject
{
	STANDIN_CLASS(UWorld, UObject)

	static UWorld* CreateWorld(
		const EWorldType::Type InWorldType, bool bInformEngineOfWorld, FName WorldName = FName());
	static FString RemovePIEPrefix(const FString& Source) { return Source; }
	void InitializeActorsForPlay(const FURL& InURL) {}
	void DestroyWorld(bool bInformEngineOfWorld);

	/** One frame: dilated time, then actors, then tickable subsystems. */
	void Tick(ELevelTick TickType, float DeltaSeconds);

	virtual UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }
	ENetMode GetNetMode() const { return StandInNetMode; }
	bool IsPaused() const { return bStandInPaused; }
	double GetTimeSeconds() const { return StandInSeconds; }
	AGameStateBase* GetGameState() const { return StandInGameState; }

	template <typename T> T* GetSubsystem() const
	{
		UObject* const* Found = StandInSubsystems.FindByPredicate([](UObject* Each) { return Cast<T>(Each); });
		return Found ? Cast<T>(*Found) : nullptr;
	}
	template <typename T> T* SpawnActor(const FActorSpawnParameters& SpawnParameters = FActorSpawnParameters())
	{
		return SpawnActor<T>(T::StaticClass(), FVector(), FRotator(), SpawnParameters);
	}
	template <typename T>
	T* SpawnActor(UClass* Class, const FVector& Location, const FRotator& Rotation,
		const FActorSpawnParameters& SpawnParameters = FActorSpawnParameters())
	{
		return Cast<T>(StandInSpawn(Class, Location, SpawnParameters.Name));
	}

	AActor* StandInSpawn(UClass* Class, const FVector& Location, FName Name);

	virtual void StandInCollect(StandIn::FCollector& Collector) override;

	TArray<AActor*> StandInActors;
	TArray<UObject*> StandInSubsystems;
	AGameStateBase* StandInGameState = nullptr;
	ENetMode StandInNetMode = NM_Standalone;
	double StandInSeconds = 0.0;
	float StandInDilation = 1.f;
	bool bStandInPaused = false;
	bool bStandInPlaying = false;

	/** Where particles and sounds were played. */
	TArray<FVector> StandInParticles, StandInSounds;

	/** Receives each multicast that an object of this world sends. */
	TFunction<void(UObject&, StandIn::FUpdate)> StandInSend;
};
