//! Refusing the parts of a definition that could never do anything. Each is a mistake that play would not show.

use crate::definition::fault::{At, Checked, require};
use crate::definition::spec::{
    AbilitySpec, DurationSpec, EffectSpec, PayloadSpec, ProcSpec, RequirementSpec, StackingSpec,
};
use crate::{Condition, Logic, Occasion, Refresh, Side, StackExpiry, Test};

/// Refuses the first of `fields` that is used, unless `allowed`.
fn only_if(allowed: bool, fields: &[(&str, bool)], cause: &str) -> Checked<()> {
    fields.iter().try_for_each(|&(field, used)| require(allowed || !used, field, cause))
}

pub(super) fn check_effect(spec: &EffectSpec) -> Checked<()> {
    let (instant, periodic) = (spec.duration == DurationSpec::Instant, spec.period.is_some());
    let needing_a_duration = [
        ("period", periodic),
        ("ongoing", spec.ongoing != RequirementSpec::default()),
        ("granted_tags", !spec.granted_tags.is_empty()),
        ("granted_abilities", !spec.granted_abilities.is_empty()),
        ("granted_immunities", !spec.granted_immunities.is_empty()),
        ("stacking", spec.stacking.is_some()),
        ("on_expiry", spec.on_expiry.is_some()),
        ("procs", !spec.procs.is_empty()),
    ];
    only_if(!instant, &needing_a_duration, "an instant effect cannot have this; give it a duration")?;
    only_if(periodic, &[("tick_on_application", spec.tick_on_application)], "this needs a period")?;
    let hits = !spec.damage.is_empty();
    only_if(instant || periodic, &[("damage", hits)], "only an instant or periodic effect deals damage")?;
    let hooks_hits = [("magnitude_hook", spec.magnitude_hook && hits)];
    only_if(!spec.modifiers.is_empty(), &hooks_hits, "the hook sees modifiers, and not damage")?;
    let can_be_blocked = !(spec.tags.is_empty() && spec.requires.none.is_empty());
    let cause = "nothing can block this effect; give it tags to be immune to, or requires.none";
    only_if(can_be_blocked, &[("blocked_cue", spec.blocked_cue.is_some())], cause)?;

    // A stack that is shared may get its timer or its period from another effect.
    if spec.stacking.as_ref().is_some_and(|stacking| stacking.group.is_some()) {
        return Ok(());
    }
    let timed = spec.duration != DurationSpec::Infinite;
    only_if(timed, &[("on_expiry", spec.on_expiry.is_some())], NEVER_ENDS)?;
    spec.stacking.iter().try_for_each(|stacking| check_stacking(stacking, timed, periodic)).at("stacking")
}

const NEVER_ENDS: &str = "an infinite effect never runs out; give it a time as its duration";

fn check_stacking(spec: &StackingSpec, timed: bool, periodic: bool) -> Checked<()> {
    let refresh = ("refresh", spec.refresh != Refresh::default());
    only_if(timed, &[refresh, ("expiry", spec.expiry != StackExpiry::default())], NEVER_ENDS)?;
    only_if(spec.expiry != StackExpiry::OwnTimers, &[refresh], "stacks with their own timers are never refreshed")?;
    only_if(periodic, &[("reset_period", spec.reset_period)], "this needs a period")
}

pub(super) fn check_proc(spec: &ProcSpec) -> Checked<()> {
    let has_other = !matches!(spec.on, Occasion::TagGranted | Occasion::TagRemoved);
    let of_other =
        [("to", spec.to == Side::Other), ("other_requires", spec.other_requires != RequirementSpec::default())];
    only_if(has_other, &of_other, "a tag's coming or going has no other party")
}

pub(super) fn check_ability(spec: &AbilitySpec) -> Checked<()> {
    let runs = spec.cast_time.is_some() || spec.channel.is_some();
    let lasting = [("granted_tags", !spec.granted_tags.is_empty()), ("blocks", !spec.blocks.is_empty())];
    only_if(runs, &lasting, "this lasts while the ability runs; give it a cast_time or a channel")
}

pub(super) fn check_payload(spec: &PayloadSpec) -> Checked<()> {
    require(spec.effect.is_some() || spec.cue.is_some(), "effect", "a payload needs an effect or a cue")
}

pub(super) fn check_conditions(conditions: &[Condition]) -> Checked<()> {
    conditions.iter().enumerate().try_for_each(|(place, condition)| check_condition(condition).at(place))?;
    // The same word on every condition reads rightly. One on the last alone was meant for the condition before it.
    let [.., previous, last] = conditions else { return Ok(()) };
    let cause = "this joins a condition to the next, and there is none; put it on the one before";
    require([Logic::And, previous.logic].contains(&last.logic), "logic", cause).at(conditions.len() - 1)
}

fn check_condition(&Condition { test, compare_tag, compare_value, .. }: &Condition) -> Checked<()> {
    let (by_tag, by_value) = (!compare_tag.is_null(), ("compare_value", compare_value != 0.0));
    let relates = matches!(test, Test::IsMemberOf | Test::IsParentOf | Test::IsExactly);
    let compares = !matches!(test, Test::Exists | Test::NotExists);
    only_if(compares, &[("compare_tag", by_tag), by_value], "this needs a test that compares")?;
    require(by_tag || !relates, "test", "this test needs a compare_tag")?;
    only_if(!by_tag, &[by_value], "the test compares with compare_tag instead")
}
