//! Random definitions and calls, checked two ways after every call.
//!
//! - A world agrees with a naive model of the rules: on the reply, the events, and all that a host can read.
//! - Worlds that are driven differently (bulk calls, long steps, no listeners, rollbacks, saves) stay identical.
//!
//! The cases are the same on every run. To try more, or others:
//!
//! ```text
//! PROPTEST_CASES=20000 PROPTEST_RNG_SEED=7 cargo test --release --package attune-core --test model
//! ```

mod action;
mod driver;
mod formula;
mod generate;
mod naive;
mod rules;
mod view;

use action::Action;
use attune_core::{ErrorKind, EventKinds, InstructionSet, Tag};
use driver::{Driver, Habits};
use generate::{Case, Reach};
use naive::Model;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestCaseResult, TestRunner};
use std::fmt::Debug;

const CASES: u32 = 48;

fn tag(name: &str) -> Tag {
    Tag::from_name(name).unwrap()
}

fn careful() -> Habits {
    Habits {
        bulk: false,
        listens: EventKinds::ALL,
        has_a_favourite: false,
        asks: false,
        wanders: false,
        instruction_set: InstructionSet::Scalar,
    }
}

fn actions(case: &Case) -> impl Iterator<Item = Action> {
    let cast = [Some("P0"), Some("P1"), None].map(|profile| Action::Spawn { profile, count: 1 });
    cast.into_iter().chain(case.actions.iter().cloned())
}

/// Reports the first place where two lists differ.
fn agree<T: Debug + PartialEq>(action: &Action, what: &str, expected: &[T], actual: &[T]) -> TestCaseResult {
    match (0..expected.len().max(actual.len())).find(|&at| expected.get(at) != actual.get(at)) {
        None => Ok(()),
        Some(at) => Err(TestCaseError::fail(format!(
            "{what} after {action:?}\nboth had {:?}\nexpected {:?}\n     got {:?}",
            &expected[at.saturating_sub(2)..at],
            expected.get(at),
            actual.get(at)
        ))),
    }
}

fn matches_the_model(case: &Case) -> TestCaseResult {
    let (mut model, mut driver) = (Model::new(&case.rules), Driver::new(&case.rules, careful()));
    let mut handles = Default::default();
    for action in &actions(case).collect::<Vec<_>>() {
        let (expected, answer) = (model.perform(action), driver.perform(action));
        if model.runaway {
            // Where exactly a chain is cut off is not a rule.
            return agree(action, "the reply", &[Err(ErrorKind::CascadeLimit)], &[answer]);
        }
        agree(action, "the reply", &[expected], &[answer])?;
        let happenings = driver.take_events().iter().map(|event| driver.happening(event)).collect();
        agree(action, "an event", &view::by_subject(model.take_happenings()), &view::by_subject(happenings))?;
        let (expected, actual) = (model.view(), driver.view());
        for (expected, actual) in expected.iter().zip(&actual) {
            agree(action, "an attribute", &expected.values, &actual.values)?;
            agree(action, "an effect", &expected.effects, &actual.effects)?;
            agree(action, "a tag", &expected.tags, &actual.tags)?;
            agree(action, "an ability", &expected.abilities, &actual.abilities)?;
        }
        agree(action, "an actor", &expected, &actual)?;
        driver.check_handles(&mut handles);
    }
    Ok(())
}

fn matches_its_twins(case: &Case) -> TestCaseResult {
    let hasty = Habits { bulk: true, instruction_set: InstructionSet::default(), ..careful() };
    let deaf = Habits { listens: EventKinds::default(), ..hasty };
    let habits = [
        hasty,
        deaf,
        Habits { listens: EventKinds::GAMEPLAY, ..hasty },
        Habits { has_a_favourite: true, listens: EventKinds::ATTRIBUTE_CHANGED, ..hasty },
        Habits { has_a_favourite: true, asks: true, ..hasty },
        Habits { wanders: true, ..deaf },
    ];
    let mut first = Driver::new(&case.rules, careful());
    let mut twins = habits.map(|habits| Driver::new(&case.rules, habits));
    for action in &actions(case).collect::<Vec<_>>() {
        let (answer, events, hash) = (first.perform(action), first.take_events(), first.world.hash());
        if answer == Err(ErrorKind::CascadeLimit) {
            // A loop of single calls stops at the error, and a bulk call does not.
            break;
        }
        for twin in &mut twins {
            let what = format!("with {:?}", twin.habits);
            agree(action, &format!("the reply {what}"), &[answer], &[twin.perform(action)])?;
            let heard: Vec<_> = events.iter().filter(|it| twin.hears(it)).copied().collect();
            agree(action, &format!("an event {what}"), &heard, &twin.take_events())?;
            if twin.world.hash() != hash {
                agree(action, &format!("an actor {what}"), &first.view(), &twin.view())?;
                agree(action, &format!("the hash {what}"), &[hash], &[twin.world.hash()])?;
            }
        }
    }
    twins[0].check_gates();
    Ok(())
}

fn check(reach: Reach, property: fn(&Case) -> TestCaseResult) {
    let config = Config {
        cases: CASES,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 300,
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner = TestRunner::new(proptest::test_runner::contextualize_config(config));
    if let Err(proptest::test_runner::TestError::Fail(reason, case)) =
        runner.run(&generate::cases(reach), |case| property(&case))
    {
        let actions: String = case.actions.iter().map(|action| format!("\n{action:?}")).collect();
        panic!("{reason}\n{:?}\n{actions}", case.rules);
    }
}

#[test]
fn attributes_tags_and_ad_hoc_effects_match_the_model() {
    check(Reach::Attributes, matches_the_model);
}

#[test]
fn defined_effects_match_the_model() {
    check(Reach::Effects, matches_the_model);
}

#[test]
fn formulas_and_suspension_match_the_model() {
    check(Reach::Formulas, matches_the_model);
}

#[test]
fn abilities_and_damage_match_the_model() {
    check(Reach::Abilities, matches_the_model);
}

#[test]
fn procs_match_the_model() {
    check(Reach::Procs, matches_the_model);
}

#[test]
fn reloads_match_the_model() {
    check(Reach::Reloads, matches_the_model);
}

#[test]
fn simple_worlds_match_their_twins() {
    check(Reach::Attributes, matches_its_twins);
}

#[test]
fn rich_worlds_match_their_twins() {
    check(Reach::Procs, matches_its_twins);
}

#[test]
fn wild_worlds_match_their_twins() {
    check(Reach::Wild, matches_its_twins);
}
