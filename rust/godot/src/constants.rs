//! The constants that scripts pass and compare with. Their numbers are the core's.

use crate::convert::data::List;
use crate::convert::names::tag;
use crate::reply::{Code, Reply, take_last_error};
use attune_core::ai::Aggregate;
use attune_core::{
    Adjustment, DefinitionKind, Event, EventKinds, ExplainKind, ExplainState, Field, Op, Outcome, TagSet,
};
use godot::prelude::*;

/// Attune's constants, and the functions that need no world.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
struct Attune;

#[godot_api]
impl Attune {
    /// A duration that never ends.
    #[constant]
    const FOREVER: i64 = attune_core::FOREVER as i64;
    /// The call failed, and reported why.
    #[constant]
    const OUTCOME_ERROR: i64 = Code::NONE.0 as i64;
    /// The effect or the ability took effect.
    #[constant]
    const OUTCOME_APPLIED: i64 = Outcome::Applied as i64;
    /// The effect joined a running effect.
    #[constant]
    const OUTCOME_STACKED: i64 = Outcome::Stacked as i64;
    /// It was asked inside a hook, and is tried right after the write that called the hook.
    #[constant]
    const OUTCOME_DEFERRED: i64 = Outcome::Deferred as i64;
    /// This is a client world.
    #[constant]
    const OUTCOME_NOT_AUTHORITY: i64 = Outcome::NotAuthority as i64;
    /// A required tag or condition is not met.
    #[constant]
    const OUTCOME_MISSING_TAGS: i64 = Outcome::MissingTags as i64;
    /// A blocking tag is held, or a running ability blocks it.
    #[constant]
    const OUTCOME_BLOCKED: i64 = Outcome::Blocked as i64;
    /// The target is immune to one of the effect's tags.
    #[constant]
    const OUTCOME_IMMUNE: i64 = Outcome::Immune as i64;
    /// The chance roll failed.
    #[constant]
    const OUTCOME_CHANCE: i64 = Outcome::Chance as i64;
    /// The actor was not granted the ability.
    #[constant]
    const OUTCOME_NOT_GRANTED: i64 = Outcome::NotGranted as i64;
    /// A cost cannot be paid.
    #[constant]
    const OUTCOME_CANNOT_AFFORD: i64 = Outcome::CannotAfford as i64;
    /// The cooldown tag is held.
    #[constant]
    const OUTCOME_ON_COOLDOWN: i64 = Outcome::OnCooldown as i64;
    /// Every charge is spent.
    #[constant]
    const OUTCOME_NO_CHARGES: i64 = Outcome::NoCharges as i64;
    /// The target is missing or fails the ability's requirement.
    #[constant]
    const OUTCOME_BAD_TARGET: i64 = Outcome::BadTarget as i64;
    /// The ability is already being cast.
    #[constant]
    const OUTCOME_BUSY: i64 = Outcome::Busy as i64;
    /// An op that adds the magnitude.
    #[constant]
    const OP_ADD: i64 = Op::Add as i64;
    /// An op that multiplies by the magnitude. Several compound.
    #[constant]
    const OP_MULTIPLY: i64 = Op::Multiply as i64;
    /// Replaces the value. The newest wins.
    #[constant]
    const OP_OVERRIDE: i64 = Op::Override as i64;
    /// Adds a fraction of the value (0.25 is +25%). Several are summed before they multiply.
    #[constant]
    const OP_ADD_PERCENT: i64 = Op::AddPercent as i64;
    /// The value after modifiers and caps.
    #[constant]
    const FIELD_CURRENT: i64 = Field::Current as i64;
    /// The actor's lower cap.
    #[constant]
    const FIELD_MIN: i64 = Field::Min as i64;
    /// The actor's upper cap.
    #[constant]
    const FIELD_MAX: i64 = Field::Max as i64;
    /// The value before modifiers. A modifier cannot aim at it.
    #[constant]
    const FIELD_BASE: i64 = Field::Base as i64;
    /// Active tags, which conditions read.
    #[constant]
    const SET_STATUS: i64 = TagSet::Status as i64;
    /// The looping cues of its effects.
    #[constant]
    const SET_CUE: i64 = TagSet::Cue as i64;
    /// Effect tags that it is immune to.
    #[constant]
    const SET_IMMUNITY: i64 = TagSet::Immunity as i64;
    /// The abilities that it may activate.
    #[constant]
    const SET_ABILITY: i64 = TagSet::Ability as i64;
    /// The value keeps its share of the maximum.
    #[constant]
    const ADJUST_PROPORTIONAL: i64 = Adjustment::Proportional as i64;
    /// The value moves as far as the maximum did.
    #[constant]
    const ADJUST_DELTA: i64 = Adjustment::Delta as i64;
    /// An attribute.
    #[constant]
    const DEFINITION_ATTRIBUTE: i64 = DefinitionKind::Attribute as i64;
    /// An effect.
    #[constant]
    const DEFINITION_EFFECT: i64 = DefinitionKind::Effect as i64;
    /// An ability.
    #[constant]
    const DEFINITION_ABILITY: i64 = DefinitionKind::Ability as i64;
    /// A profile.
    #[constant]
    const DEFINITION_PROFILE: i64 = DefinitionKind::Profile as i64;
    /// Multiplies the responses, so that any one can veto. Weights are ignored.
    #[constant]
    const AGGREGATE_PRODUCT: i64 = Aggregate::Product as i64;
    /// Adds each response times its weight.
    #[constant]
    const AGGREGATE_WEIGHTED_SUM: i64 = Aggregate::WeightedSum as i64;
    /// The value before modifiers.
    #[constant]
    const EXPLAIN_BASE: i64 = ExplainKind::Base as i64;
    /// One lasting modifier.
    #[constant]
    const EXPLAIN_MODIFIER: i64 = ExplainKind::Modifier as i64;
    /// The lower cap in force.
    #[constant]
    const EXPLAIN_MIN: i64 = ExplainKind::Min as i64;
    /// The upper cap in force.
    #[constant]
    const EXPLAIN_MAX: i64 = ExplainKind::Max as i64;
    /// Current.
    #[constant]
    const EXPLAIN_RESULT: i64 = ExplainKind::Result as i64;
    /// The modifier counts.
    #[constant]
    const MODIFIER_COUNTED: i64 = ExplainState::Counted as i64;
    /// Its effect's ongoing requirement is not met.
    #[constant]
    const MODIFIER_SUSPENDED: i64 = ExplainState::Suspended as i64;
    /// A stronger modifier in its group, or an override, counts instead.
    #[constant]
    const MODIFIER_OUTRANKED: i64 = ExplainState::Outranked as i64;
    /// Current of `attribute` went from `old_value` to `value`.
    #[constant]
    const EVENT_ATTRIBUTE_CHANGED: i64 = EventKinds::ATTRIBUTE_CHANGED.to_bits() as i64;
    /// The trigger `tag` fired when `attribute` became `value`, or the event `tag` was sent.
    #[constant]
    const EVENT_GAMEPLAY: i64 = EventKinds::GAMEPLAY.to_bits() as i64;
    /// The actor gained the status or cue `tag`.
    #[constant]
    const EVENT_TAG_GRANTED: i64 = EventKinds::TAG_GRANTED.to_bits() as i64;
    /// The actor lost the status or cue `tag`.
    #[constant]
    const EVENT_TAG_REMOVED: i64 = EventKinds::TAG_REMOVED.to_bits() as i64;
    /// The effect behind the cue `tag` was applied again or lost stacks, and now has `value` of them.
    #[constant]
    const EVENT_TAG_UPDATED: i64 = EventKinds::TAG_UPDATED.to_bits() as i64;
    /// The cue `tag` fired, about `attribute` and the magnitude `value`.
    #[constant]
    const EVENT_CUE: i64 = EventKinds::CUE.to_bits() as i64;
    /// A logged clamp held `attribute` to `value` instead of `old_value`.
    #[constant]
    const EVENT_CLAMPED: i64 = EventKinds::CLAMPED.to_bits() as i64;
    /// The `effect` with definition `tag` went from `old_value` stacks to `value`; 0 is absent.
    #[constant]
    const EVENT_EFFECT_CHANGED: i64 = EventKinds::EFFECT_CHANGED.to_bits() as i64;
    /// `other` hit the actor for `old_value`, of which `value` was drained from `attribute`.
    #[constant]
    const EVENT_DAMAGE: i64 = EventKinds::DAMAGE.to_bits() as i64;
    /// The actor began the ability `tag`, aimed at `other`.
    #[constant]
    const EVENT_ABILITY_STARTED: i64 = EventKinds::ABILITY_STARTED.to_bits() as i64;
    /// The actor's ability `tag` finished or was cancelled.
    #[constant]
    const EVENT_ABILITY_ENDED: i64 = EventKinds::ABILITY_ENDED.to_bits() as i64;
    /// Every kind.
    #[constant]
    const EVENT_ALL: i64 = EventKinds::ALL.to_bits() as i64;
    /// The tag is only a cue, not an active tag.
    #[constant]
    const FLAG_CUE_TAG: i64 = Event::CUE_TAG as i64;
    /// The damage killed.
    #[constant]
    const FLAG_KILLED: i64 = Event::KILLED as i64;
    /// The damage was reflected.
    #[constant]
    const FLAG_REFLECTED: i64 = Event::REFLECTED as i64;
    /// The ability was cancelled.
    #[constant]
    const FLAG_CANCELLED: i64 = Event::CANCELLED as i64;
    /// A load or a rollback made the difference. Show it, but run no game logic for it.
    #[constant]
    const FLAG_RESTORED: i64 = Event::RESTORED as i64;
    /// The event was raised once already, before a rollback. Run its game logic, but do not show it.
    #[constant]
    const FLAG_REPLAYED: i64 = Event::REPLAYED as i64;

    /// Whether an outcome means that the effect or the ability took effect.
    #[func]
    fn succeeded(outcome: i64) -> bool {
        crate::convert::constant(outcome, "outcome").is_ok_and(Outcome::succeeded)
    }

    /// Whether the tag is `query` or lies under it, whatever the letter case.
    #[func]
    fn tag_matches(name: StringName, query: StringName) -> Reply<bool> {
        Ok(!tag(&name)?.nearest_in(&[tag(&query)?]).is_null())
    }

    /// The place in `candidates` of the tag, or else of its nearest parent that is there, or else -1.
    #[func]
    fn find_nearest_tag(name: StringName, candidates: List) -> Reply<Code> {
        let candidates = candidates.tags("candidates")?;
        let nearest = tag(&name)?.nearest_in(&candidates).non_null();
        Ok(candidates.iter().position(|&tag| Some(tag) == nearest).map_or(Code::NONE, |place| Code(place as i32)))
    }

    /// Inside a handler of an `AttuneStats` signal, the sum of the event's `Attune.FLAG_*`.
    #[func]
    fn get_event_flags() -> i64 {
        crate::signals::current_flags().into()
    }

    /// The message of the last error that was reported, or an empty string. Taking it clears it.
    #[func]
    fn take_last_error() -> GString {
        (&take_last_error()).into()
    }
}
