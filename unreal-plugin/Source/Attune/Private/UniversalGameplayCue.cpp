#include "UniversalGameplayCue.h"

#include "Components/SceneComponent.h"

AUniversalGameplayCue::AUniversalGameplayCue()
{
	// An actor needs a root to have a place and to follow its target.
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("CueRoot"));
}
