#include "AttuneSubsystem.h"

#include "AttuneConvert.h"
#include "AttuneLoad.h"
#include "AttuneRuntime.h"
#include "Engine/World.h"
#include "Misc/FileHelper.h"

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
	const ENetMode Mode = World->GetNetMode();
	Authority->EndFrame(Mode != NM_Standalone && Mode != NM_Client);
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
