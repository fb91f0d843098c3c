#pragma once

#include "Engine/EngineTypes.h"

inline void DrawDebugSphere(
	const UWorld* InWorld, const FVector& Center, float Radius, int32 Segments, const FColor& Color)
{
}

inline void DrawDebugString(const UWorld* InWorld, const FVector& TextLocation, const FString& Text,
	AActor* TestBaseActor, const FColor& TextColor, float Duration, bool bDrawShadow)
{
}
