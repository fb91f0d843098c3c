#include "AttuneShowcaseTags.h"

namespace ShowcaseTags
{
	UE_DEFINE_GAMEPLAY_TAG(Health, "Showcase.Health");
	UE_DEFINE_GAMEPLAY_TAG(MaxHealth, "Showcase.Health.Max");
	UE_DEFINE_GAMEPLAY_TAG(Stamina, "Showcase.Stamina");
	UE_DEFINE_GAMEPLAY_TAG(Armor, "Showcase.Armor");
	UE_DEFINE_GAMEPLAY_TAG(AnyState, "Showcase.State");
	UE_DEFINE_GAMEPLAY_TAG(Poisoned, "Showcase.State.Poisoned");
	UE_DEFINE_GAMEPLAY_TAG(Resistant, "Showcase.State.Resistant");
	UE_DEFINE_GAMEPLAY_TAG(Immortal, "Showcase.State.Immortal");
	UE_DEFINE_GAMEPLAY_TAG(DashCooldown, "Showcase.Cooldown.Dash");
	UE_DEFINE_GAMEPLAY_TAG(Poison, "Showcase.Effect.Poison");
	UE_DEFINE_GAMEPLAY_TAG(Blessing, "Showcase.Effect.Blessing");
	UE_DEFINE_GAMEPLAY_TAG(Dead, "Showcase.Event.Dead");
	UE_DEFINE_GAMEPLAY_TAG(AnyCue, "Showcase.Cue");
	UE_DEFINE_GAMEPLAY_TAG(HitCue, "Showcase.Cue.Hit");
	UE_DEFINE_GAMEPLAY_TAG(PoisonCue, "Showcase.Cue.Poison");
	UE_DEFINE_GAMEPLAY_TAG(BlessingCue, "Showcase.Cue.Blessing");
}
