//! Performs actions on a real world.

use crate::action::{Action, AdHoc, Answer, Context, Deed, Reply, Slot};
use crate::generate::ATTRIBUTES;
use crate::rules::{self, Name, Rules, TICKS_PER_SECOND};
use crate::tag;
use attune_core::*;

/// The ways in which a host may use a world. None may change the result.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// Uses bulk calls and long steps, rather than a call for each actor and tick.
    pub bulk: bool,
    /// The events that it subscribes to. Paths that nobody watches are the fastest.
    pub listens: EventKinds,
    /// Subscribes for the first actor alone, once that is spawned.
    pub has_a_favourite: bool,
    /// Picks its favourite out of a subscription for everyone instead.
    pub asks: bool,
    /// Takes the detours and saves, views fields, and calls the phases of a step itself.
    pub wanders: bool,
    pub instruction_set: InstructionSet,
}

pub struct Driver {
    pub world: World,
    pub habits: Habits,
    pub rules: Rules,
    pub spawned: Vec<Actor>,
}

fn optional(name: Option<Name>) -> Tag {
    name.map(tag).unwrap_or_default()
}

fn conditions(conditions: &[rules::Condition]) -> Vec<Condition> {
    let convert = |&rules::Condition { tag: name, test, matching, logic, compare_tag, compare_value }| Condition {
        tag: tag(name),
        test,
        matching,
        logic,
        compare_tag: optional(compare_tag),
        compare_value,
    };
    conditions.iter().map(convert).collect()
}

fn with_lasting<T>(effect: &AdHoc, call: impl FnOnce(&Lasting<'_>) -> T) -> T {
    let AdHoc { field, op, magnitude, stack_id, stack_limit, refresh, .. } = *effect;
    call(&Lasting {
        attribute: optional(effect.attribute),
        ticks: effect.ticks.unwrap_or(FOREVER),
        grant: optional(effect.grant.map(|grant| grant.1)),
        grant_set: effect.grant.map(|grant| grant.0).unwrap_or_default(),
        asset_tag: optional(effect.asset_tag),
        blocked_cue: Tag::NULL,
        ongoing: &conditions(&effect.ongoing),
        field,
        op,
        magnitude,
        stack_id,
        stack_limit,
        refresh,
    })
}

fn with_application<T>(context: Context, instigator: Actor, call: impl FnOnce(&Application<'_>) -> T) -> T {
    let potency = context.potency.map(|value| NamedValue { name: tag("Potency"), value });
    call(&Application { instigator, level: context.level, values: potency.as_slice() })
}

fn keep_above_zero(context: &mut HookContext<'_>, actor: Actor, _: Tag, attempted: f64) -> f64 {
    if attempted < 1.0 {
        context.defer(move |world| world.add_tag(actor, TagSet::Status, tag("Wet")));
    }
    attempted.clamp(1.0, f64::MAX)
}

impl Driver {
    pub fn new(rules: &Rules, habits: Habits) -> Self {
        let Habits { instruction_set, listens: kinds, .. } = habits;
        let options = WorldOptions { ticks_per_second: TICKS_PER_SECOND, instruction_set, ..WorldOptions::default() };
        let mut world = World::new(options).unwrap();
        world.load_definitions(rules.to_json().to_string().as_bytes()).unwrap();
        world.set_magnitude_hook(Some(Box::new(|_, query| query.magnitude + query.level)));
        world.set_pre_change_hook(rules.hooked.then(|| Box::new(keep_above_zero) as _), true);
        if kinds != EventKinds::default() && !habits.has_a_favourite {
            world.subscribe(Filter { kinds, ..Filter::default() }, None).unwrap();
        }
        Self { world, habits, rules: rules.clone(), spawned: vec![] }
    }

    pub fn perform(&mut self, action: &Action) -> Answer {
        self.try_perform(action).map_err(|error| error.kind())
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.world.drain_events(usize::MAX).collect()
    }

    /// Whether its subscription covers the event.
    pub fn hears(&self, event: &Event) -> bool {
        event.kind.intersects(self.habits.listens)
            && (!self.habits.has_a_favourite || self.spawned.len() > 1 && event.actor == self.spawned[0])
    }

    fn try_perform(&mut self, action: &Action) -> Result<Reply> {
        match action {
            Action::Spawn { profile, count } => self.spawn(optional(*profile), *count)?,
            Action::One(slot, deed) => {
                let holder = self.spawned.iter().rfind(|actor| actor.slot() == *slot).copied().unwrap_or_default();
                self.world.check_actor(holder)?;
                return self.act(holder, deed);
            }
            Action::Batch(slots, deed) => {
                return self.act_on_each(
                    slots.iter().filter_map(|&slot| self.world.actor_at(slot)).collect(),
                    deed,
                    None,
                );
            }
            Action::Where(wanted, deed) => {
                let (wanted, mut actors) = (conditions(wanted), vec![]);
                if self.habits.bulk {
                    self.world.for_each_matching(&wanted, |actor| actors.push(actor))?;
                    assert_eq!(self.world.count_matching(&wanted)?, actors.len());
                } else {
                    actors.extend(self.world.actors().filter(|&it| self.world.test_conditions(it, &wanted).unwrap()));
                }
                return self.act_on_each(actors, deed, Some(&wanted));
            }
            Action::Step(ticks) if self.habits.wanders => {
                self.view_a_field(*ticks as usize);
                self.world.advance_clock(*ticks)?;
                self.world.fire_due()?;
                self.world.expire_due()?;
            }
            Action::Step(ticks) if self.habits.bulk => _ = self.world.step(*ticks)?,
            Action::Step(ticks) => (0..*ticks).try_for_each(|_| self.world.step(1).map(drop))?,
            Action::Reload(rules) => {
                self.world.load_definitions(rules.to_json().to_string().as_bytes())?;
                self.rules = (**rules).clone();
            }
            Action::BadReload(rules) => {
                let mut json = rules.to_json();
                json["profiles"][1]["effects"] = serde_json::json!(["Undefined"]);
                self.world.load_definitions(json.to_string().as_bytes())?;
            }
            Action::Detour(actions) if self.habits.wanders => self.detour(actions),
            Action::SaveAndLoad if self.habits.wanders => {
                let bytes = self.world.save().unwrap();
                self.world = Self::new(&self.rules, self.habits).world;
                self.world.load(&bytes).unwrap();
            }
            Action::Detour(_) | Action::SaveAndLoad => {}
        }
        Ok(Reply::Done)
    }

    fn spawn(&mut self, profile: Tag, count: usize) -> Result<()> {
        let mut actors = vec![Actor::NULL; count];
        if self.habits.bulk {
            self.world.spawn_batch(profile, &mut actors)?;
        } else {
            actors.iter_mut().try_for_each(|actor| self.world.spawn(profile).map(|new| *actor = new))?;
        }
        if self.habits.has_a_favourite && self.spawned.is_empty() {
            let (favourite, kinds) = (actors[0], self.habits.listens);
            if self.habits.asks {
                let subscription = self.world.subscribe(Filter { kinds, ..Filter::default() }, None)?;
                self.world.set_interest(subscription, Some(Box::new(move |actor, _| actor == favourite)))?;
            } else {
                self.world.subscribe(Filter { kinds, actor: favourite, ..Filter::default() }, None)?;
            }
        }
        self.spawned.extend(actors);
        Ok(())
    }

    /// It may make a column, which must change nothing.
    fn view_a_field(&mut self, choice: usize) {
        let name = ATTRIBUTES[(self.world.tick() as usize + choice) % ATTRIBUTES.len()];
        self.world.view_field(tag(name), [Field::Base, Field::Min, Field::Max][choice % 3]).unwrap();
    }

    fn detour(&mut self, actions: &[Action]) {
        let (snapshot, spawned) = (self.world.create_snapshot().unwrap(), self.spawned.len());
        self.world.capture_snapshot(snapshot).unwrap();
        actions.iter().for_each(|action| _ = self.perform(action));
        self.world.restore_snapshot(snapshot).unwrap();
        self.world.destroy_snapshot(snapshot).unwrap();
        self.spawned.truncate(spawned);
    }

    fn in_slot(&self, slot: Option<Slot>) -> Actor {
        slot.and_then(|slot| self.world.actor_at(slot)).unwrap_or_default()
    }

    /// `wanted` is what chose the actors, if conditions did.
    fn act_on_each(&mut self, mut actors: Vec<Actor>, deed: &Deed, wanted: Option<&[Condition]>) -> Result<Reply> {
        actors.retain(|&actor| deed.attribute().is_none_or(|name| self.world.has_attribute(actor, tag(name)).unwrap()));
        if matches!(deed, Deed::Despawn) {
            actors.sort();
            actors.dedup();
        }
        // With nobody to act on, single calls would not meet a bad argument.
        if self.habits.bulk
            && !actors.is_empty()
            && let Some(count) = self.act_in_bulk(&actors, deed, wanted)?
        {
            return Ok(Reply::Count(count));
        }
        let replies: Result<Vec<_>> = actors.into_iter().map(|actor| self.act(actor, deed)).collect();
        Ok(Reply::Count(replies?.into_iter().filter(|reply| reply.took_effect()).count()))
    }

    /// Gives how many it took effect on, unless there is no bulk call for the deed.
    fn act_in_bulk(&mut self, actors: &[Actor], deed: &Deed, wanted: Option<&[Condition]>) -> Result<Option<usize>> {
        let other = if let Deed::Apply(_, it) | Deed::Activate(_, it) = deed { it.other } else { None };
        let (other, world, mut count) = (self.in_slot(other), &mut self.world, actors.len());
        let mut note = |outcome: Outcome| count -= usize::from(!outcome.succeeded());
        match (deed, wanted) {
            (Deed::Despawn, _) => world.despawn_batch(actors)?,
            (&Deed::Set(name, field, value), _) => {
                world.set_batch(actors, tag(name), field, &vec![value; actors.len()])?
            }
            (&Deed::Instant(name, op, by), None) => {
                world.apply_batch(actors, tag(name), op, &vec![by; actors.len()])?
            }
            (&Deed::Instant(name, op, by), Some([])) => count = world.apply_all(tag(name), op, by)?,
            (&Deed::Instant(name, op, by), Some(wanted)) => count = world.apply_where(tag(name), op, by, wanted)?,
            (&Deed::Tag(set, name, true), Some([])) => count = world.add_tag_all(set, tag(name))?,
            (&Deed::Tag(set, name, false), Some([])) => count = world.remove_tag_all(set, tag(name))?,
            (Deed::AdHoc(effect), _) => {
                with_lasting(effect, |it| world.apply_lasting_batch(actors, it, |_, applied| note(applied.outcome)))?;
            }
            (&Deed::Apply(name, context), None) => with_application(context, other, |application| {
                world.apply_effect_batch(actors, tag(name), application, |_, applied| note(applied.outcome))
            })?,
            (&Deed::Apply(name, context), Some(wanted)) => {
                count = with_application(context, other, |it| world.apply_effect_where(tag(name), it, wanted))?;
            }
            (&Deed::Activate(name, Context { level: 1.0, potency: None, .. }), _) => {
                world.activate_batch(
                    actors,
                    tag(name),
                    Some(&vec![other; actors.len()]),
                    &Application::default(),
                    |_, outcome| note(outcome),
                )?;
            }
            _ => return Ok(None),
        }
        Ok(Some(count))
    }

    fn act(&mut self, actor: Actor, deed: &Deed) -> Result<Reply> {
        let other = self.in_slot(match *deed {
            Deed::Apply(_, context) | Deed::Activate(_, context) => context.other,
            Deed::Hit { attacker: other, .. } | Deed::Send { other, .. } => other,
            _ => None,
        });
        let (world, done) = (&mut self.world, |()| Reply::Done);
        let applied = |applied: Applied| Reply::Outcome(applied.outcome);
        match *deed {
            Deed::Despawn => world.despawn(actor).map(done),
            Deed::Profile(name) => world.apply_profile(actor, tag(name)).map(done),
            Deed::AddAttribute(name, value) => world.add_attribute(actor, tag(name), value).map(done),
            Deed::Set(name, field, value) => world.set(actor, tag(name), field, value).map(done),
            Deed::Instant(name, op, magnitude) => world.apply(actor, tag(name), op, magnitude).map(done),
            Deed::Tag(set, name, true) => world.add_tag(actor, set, tag(name)).map(done),
            Deed::Tag(set, name, false) => world.remove_tag(actor, set, tag(name)).map(done),
            Deed::AdHoc(ref effect) => with_lasting(effect, |it| world.apply_lasting(actor, it)).map(applied),
            Deed::Apply(name, context) => {
                with_application(context, other, |it| world.apply_effect(actor, tag(name), it)).map(applied)
            }
            Deed::RemoveNth { nth, stacks } => {
                let chosen = world.list_effects(actor)?.nth(nth);
                chosen.map_or(Ok(()), |info| world.remove_effect(info.effect, stacks)).map(done)
            }
            Deed::RemoveByTag { tag: name, stacks } => {
                world.remove_effects_by_tag(actor, tag(name), stacks).map(Reply::Count)
            }
            Deed::RemoveByDefinition { definition, stacks } => {
                world.remove_effects_by_definition(actor, tag(definition), stacks).map(Reply::Count)
            }
            Deed::RemoveAll => world.remove_all_effects(actor).map(Reply::Count),
            Deed::Hit { amount, ref tags, .. } => {
                let tags: Vec<Tag> = tags.iter().map(|name| tag(name)).collect();
                world.deal_damage(other, actor, amount, &tags).map(Reply::Damage)
            }
            Deed::Send { event, value, .. } => world.send_event(actor, tag(event), other, value).map(done),
            Deed::Activate(name, context) => {
                with_application(context, Actor::NULL, |it| world.activate(actor, tag(name), other, it))
                    .map(Reply::Outcome)
            }
            Deed::Cancel(name) => world.cancel_abilities(actor, optional(name)).map(Reply::Count),
        }
    }
}
