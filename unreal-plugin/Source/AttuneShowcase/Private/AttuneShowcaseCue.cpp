#include "AttuneShowcaseCue.h"

#include "DrawDebugHelpers.h"

static constexpr float ShowcaseRadiusPerStack = 40.f;
static constexpr float ShowcaseFadeSeconds = 0.5f;

AAttuneShowcaseCue::AAttuneShowcaseCue()
{
	PrimaryActorTick.bCanEverTick = true;
}

void AAttuneShowcaseCue::OnCueAdded_Implementation(AActor* TargetActor)
{
	Radius = ShowcaseRadiusPerStack;
}

void AAttuneShowcaseCue::OnCueUpdated_Implementation(AActor* TargetActor, int32 NewStackCount)
{
	Radius = ShowcaseRadiusPerStack * static_cast<float>(NewStackCount);
}

void AAttuneShowcaseCue::OnCueRemoved_Implementation(AActor* TargetActor)
{
	FadeOut();
}

void AAttuneShowcaseCue::OnCueExecuted_Implementation(AActor* TargetActor, float Magnitude)
{
	bBurst = true;
	Radius = FMath::Clamp(FMath::Abs(Magnitude), 60.f, 150.f);
	FadeOut();
}

void AAttuneShowcaseCue::FadeOut()
{
	ShrinkPerSecond = Radius / ShowcaseFadeSeconds;
	SetLifeSpan(ShowcaseFadeSeconds);
}

void AAttuneShowcaseCue::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	Radius = FMath::Max(Radius - ShrinkPerSecond * DeltaSeconds, 0.f);
	DrawDebugSphere(GetWorld(), GetActorLocation(), Radius, 16, bBurst ? FColor::Red : FColor::Green);
}
