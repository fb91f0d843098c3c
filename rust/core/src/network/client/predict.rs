//! Predictions: writes that a client makes ahead of the server, and makes again on each newer state until answered.

use super::Replica;
use crate::definition::Frame;
use crate::limits::{self, MAX_PEER_EVENTS, MAX_PREDICTIONS, MAX_TICK, finite};
use crate::network::Changes;
use crate::network::packet::Resolution;
use crate::{Actor, Application, Error, ErrorKind, Event, NamedValue, Outcome, Result, Tag, World};
use smallvec::SmallVec;

/// What came of a prediction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Predicted {
    /// To send with the request, for [`World::resolve_prediction`]. It is 0 after a refusal.
    pub key: u32,
    /// Whether it took effect here, or why not.
    pub outcome: Outcome,
}

/// With the number of its definition.
#[derive(Clone, Copy)]
enum Act {
    Effect(u32),
    Activation(u32),
}

struct Prediction {
    key: u32,
    tick: u64,
    /// The effect's target and instigator, or the caster and its target. It can change nobody else.
    actors: [Actor; 2],
    act: Act,
    level: f64,
    values: SmallVec<[NamedValue; 4]>,
}

/// An event that a prediction raised. The server's own raising of it is not shown again.
struct Foreseen {
    event: Event,
    key: u32,
    /// Once the prediction is answered, the last of the server's events that can be this one.
    last_event: Option<u64>,
}

pub(super) struct Predictions {
    last_key: u32,
    timeout_seconds: f64,
    /// By key.
    pending: Vec<Prediction>,
    foreseen: Vec<Foreseen>,
    /// Catches a prediction's events.
    changes: Option<Box<Changes>>,
}

impl Default for Predictions {
    fn default() -> Self {
        Self { last_key: 0, timeout_seconds: 1.0, pending: Vec::new(), foreseen: Vec::new(), changes: None }
    }
}

impl Predictions {
    pub fn emptied(&self) -> Self {
        Self { last_key: self.last_key, timeout_seconds: self.timeout_seconds, ..Self::default() }
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.pending.iter().flat_map(|prediction| prediction.actors)
    }

    /// Keeps their ages when the clock is set.
    pub fn shift(&mut self, ticks: i64) {
        let made = self.pending.iter_mut().map(|prediction| &mut prediction.tick);
        let raised = self.foreseen.iter_mut().map(|foreseen| &mut foreseen.event.tick);
        made.chain(raised).for_each(|tick| *tick = tick.saturating_add_signed(ticks));
    }

    pub fn note_answer(&mut self, resolution: &Resolution) {
        for foreseen in self.foreseen.iter_mut().filter(|foreseen| foreseen.key <= resolution.key) {
            foreseen.last_event = Some(foreseen.last_event.unwrap_or(u64::MAX).min(resolution.last_event));
        }
    }

    /// Whether a prediction has shown this event of the server's. Each foreseen event accounts for one.
    pub fn foresaw(&mut self, event: &Event, serial: u64) -> bool {
        let identity = |event: &Event| (event.kind, event.flags, event.actor, event.other, event.tag);
        let place = self.foreseen.iter().position(|foreseen| {
            identity(&foreseen.event) == identity(event) && foreseen.last_event.is_none_or(|last| serial <= last)
        });
        place.map(|place| self.foreseen.remove(place)).is_some()
    }
}

impl Replica {
    /// Drops the predictions up to `complete`, and those that newer facts about one of their actors account for.
    pub(super) fn drop_answered(&mut self, complete: u32) {
        let mut pending = std::mem::take(&mut self.predictions.pending);
        let resolved = |actor| self.remote_of(actor).map_or(0, |remote| remote.resolved);
        let answered = pending.iter().rposition(|prediction| {
            prediction.key <= prediction.actors.map(resolved).into_iter().fold(complete, u32::max)
        });
        let answered = pending.drain(..answered.map_or(0, |last| last + 1));
        self.rebuilding.actors.extend(answered.flat_map(|prediction| prediction.actors));
        self.predictions.pending = pending;
    }
}

impl World {
    /// Applies an effect on a client at once. It stands until the server answers its key, or the timeout passes.
    ///
    /// Chance, procs, triggers, periodic ticks and expiry are left to the server.
    pub fn predict_effect(
        &mut self,
        target: Actor,
        definition: Tag,
        application: &Application<'_>,
    ) -> Result<Predicted> {
        let act = Act::Effect(self.catalog.effects.number_of(definition)?);
        self.predict([target, application.instigator], act, application)
    }

    /// Activates an ability on a client at once, as [`World::predict_effect`] does an effect. `target` may be null.
    pub fn predict_activation(
        &mut self,
        actor: Actor,
        ability: Tag,
        target: Actor,
        application: &Application<'_>,
    ) -> Result<Predicted> {
        let act = Act::Activation(self.catalog.abilities.number_of(ability)?);
        self.optional_slot_of(target)?;
        self.predict([actor, target], act, application)
    }

    /// Sets how long a prediction that the server has not answered stands. The default is a second.
    pub fn set_prediction_timeout(&mut self, seconds: f64) -> Result<()> {
        if finite(seconds, "the timeout")? <= 0.0 {
            return Err(Error::new(ErrorKind::InvalidArgument, format_args!("the timeout {seconds} is not above 0")));
        }
        self.with_replica(|_, replica| {
            replica.predictions.timeout_seconds = seconds;
            Ok(())
        })
    }

    fn predict(&mut self, actors: [Actor; 2], act: Act, application: &Application<'_>) -> Result<Predicted> {
        let Frame { level, values, .. } = self.frame_for(application, 1)?;
        let predicted = self.with_replica(|world, replica| {
            world.check_actor(actors[0])?;
            if let Some(actor) = actors.iter().find(|actor| !actor.is_null() && replica.remote_of(**actor).is_none()) {
                let cause = format_args!("{:#x} did not come in a delta, so nothing could correct it", actor.to_bits());
                return Err(Error::new(ErrorKind::InvalidState, cause));
            }
            let predictions = &mut replica.predictions;
            limits::check(predictions.pending.len() + 1, MAX_PREDICTIONS, "unanswered predictions")?;
            limits::check(predictions.last_key as usize, u32::MAX as usize - 1, "predictions")?;
            let (key, tick, values) = (predictions.last_key + 1, world.tick(), values.into());
            let prediction = Prediction { key, tick, actors, act, level, values };
            Ok(world.lend_replica(replica, |world, predictions| world.begin_prediction(predictions, prediction)))
        })?;
        self.conclude().map(|()| predicted)
    }

    fn begin_prediction(&mut self, predictions: &mut Predictions, prediction: Prediction) -> Predicted {
        let slots = prediction.actors.map(|actor| self.find_actor(actor));
        let mut changes = predictions.changes.take().unwrap_or_default();
        changes.everything = true;
        let served = self.events.track(Some(changes));
        let outcome = self.act(&prediction);
        predictions.changes = self.events.track(served);
        slots.into_iter().flatten().for_each(|slot| self.state.effects.freeze(slot));

        let raised = predictions.changes.iter_mut().flat_map(|changes| changes.events.drain(..));
        let key = if outcome.succeeded() { prediction.key } else { 0 };
        let foreseen = raised.filter(|_| key != 0).map(|event| Foreseen { event, key, last_event: None });
        predictions.foreseen.extend(foreseen);
        predictions.foreseen.drain(..predictions.foreseen.len().saturating_sub(MAX_PEER_EVENTS));
        if key != 0 {
            predictions.last_key = key;
            predictions.pending.push(prediction);
        }
        Predicted { key, outcome }
    }

    /// An instigator that has gone counts as none; a target that has gone is a bad one.
    fn act(&mut self, &Prediction { actors: [actor, other], act, level, ref values, .. }: &Prediction) -> Outcome {
        let Some(slot) = self.find_actor(actor) else { return Outcome::BadTarget };
        let frame = Frame { source: other, level, values, ..Frame::on(Actor::NULL) };
        let outcome = match act {
            Act::Effect(number) => self.apply_numbered(slot, number, &frame).outcome,
            Act::Activation(number) => {
                self.try_start(slot, &self.catalog.abilities.share(number), number, other, &frame)
            }
        };
        self.react();
        outcome
    }

    /// Makes each again at the tick when it was first made, so that its timers keep counting down.
    pub(super) fn repeat_predictions(&mut self, replica: &mut Replica) {
        let now = self.tick();
        self.lend_replica(replica, |world, predictions| {
            for prediction in &predictions.pending {
                world.state.clock.now = prediction.tick;
                world.act(prediction);
            }
        });
        self.state.clock.now = now;
    }

    /// Takes back the predictions that the server has left unanswered for too long.
    #[inline]
    pub(crate) fn watch_predictions(&mut self) {
        if self.network.replica.is_some() {
            self.time_predictions_out();
        }
    }

    fn time_predictions_out(&mut self) {
        let Some(mut replica) = self.network.replica.take() else { return };
        let (predictions, now) = (&mut replica.predictions, self.tick());
        let timeout = ((predictions.timeout_seconds * f64::from(self.catalog.tick_rate)).ceil() as u64).min(MAX_TICK);
        // A late answer brings the state back, but need not show the events a second time.
        predictions.foreseen.retain(|foreseen| now.saturating_sub(foreseen.event.tick) < 3 * timeout);
        let late = predictions.pending.partition_point(|prediction| now >= prediction.tick + timeout);
        if late > 0 {
            replica
                .rebuilding
                .actors
                .extend(predictions.pending.drain(..late).flat_map(|prediction| prediction.actors));
            self.rebuild(&mut replica, std::iter::empty());
        }
        self.network.replica = Some(replica);
    }
}
