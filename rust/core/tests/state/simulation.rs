//! A world that is saved, loaded and rolled back at random, against one that is left alone.

use crate::fixtures::{DEFINITIONS, KIT, world_with};
use crate::listener::Listener;
use crate::play::play_frame;
use crate::portrait::{Portrait, assert_same, portrait};
use crate::support::dice::Dice;
use attune_core::*;

const FRAMES: usize = 200;
/// No frame is over 7 ticks, so a rollback through the whole ring is still a replay.
const RING: usize = 9;

struct Moment {
    results: Vec<String>,
    portrait: Portrait,
    hash: u64,
    save: Vec<u8>,
}

struct Simulation {
    definitions: &'static str,
    seed: u64,
    /// The undisturbed world after each number of frames.
    history: Vec<Moment>,
    world: World,
    listener: Listener,
    ring: [Snapshot; RING],
    frame: usize,
    /// The ring holds the frames from this one to `frame`.
    oldest: usize,
}

fn frame_seed(seed: u64, frame: usize) -> u64 {
    seed << 32 | frame as u64
}

fn record(world: &mut World, seed: u64) -> Vec<Moment> {
    let moment = |frame| {
        let results = if frame == 0 { Vec::new() } else { play_frame(world, frame_seed(seed, frame)) };
        Moment { results, portrait: portrait(world), hash: world.hash(), save: world.save().unwrap() }
    };
    (0..=FRAMES).map(moment).collect()
}

fn equip(world: &mut World) -> (Listener, [Snapshot; RING]) {
    (Listener::of(world), [(); RING].map(|()| world.create_snapshot().unwrap()))
}

impl Simulation {
    fn new(definitions: &'static str, seed: u64) -> Self {
        let options = WorldOptions { seed, ..WorldOptions::default() };
        let history = record(&mut world_with(definitions, options), seed);
        let mut world = world_with(definitions, options);
        let (listener, ring) = equip(&mut world);
        let mut simulation = Self { definitions, seed, history, world, listener, ring, frame: 0, oldest: 0 };
        simulation.arrive("the start");
        simulation
    }

    fn context(&self, after: &str) -> String {
        format!("seed {}, frame {}, after {after}", self.seed, self.frame)
    }

    fn arrive(&mut self, after: &str) {
        let (expected, context) = (&self.history[self.frame], self.context(after));
        assert_same(&portrait(&self.world), &expected.portrait, &context);
        assert_eq!(self.world.hash(), expected.hash, "{context}");
        assert!(self.world.save().unwrap() == expected.save, "{context}: the saves differ");
        self.listener.hear(&mut self.world);
        self.world.capture_snapshot(self.ring[self.frame % RING]).unwrap();
        self.oldest = self.oldest.max((self.frame + 1).saturating_sub(RING));
    }

    fn play_to(&mut self, frame: usize) {
        while self.frame < frame {
            self.frame += 1;
            let results = play_frame(&mut self.world, frame_seed(self.seed, self.frame));
            assert_same(&results, &self.history[self.frame].results, &self.context("its calls"));
            self.arrive("playing");
        }
    }

    fn roll_back(&mut self, dice: &mut Dice) {
        self.frame -= dice.below(self.frame - self.oldest + 1);
        self.world.restore_snapshot(self.ring[self.frame % RING]).unwrap();
        self.arrive("a restore");
    }

    /// Plays frames that the undisturbed world never saw, as a wrong prediction does.
    fn stray(&mut self, dice: &mut Dice) {
        for _ in 0..=dice.below(4) {
            play_frame(&mut self.world, dice.below(1 << 30) as u64);
            self.listener.hear(&mut self.world);
        }
    }

    fn load(&mut self, frame: usize) {
        self.world.load(&self.history[frame].save).unwrap();
        (self.frame, self.oldest) = (frame, frame);
        self.arrive("a load");
    }

    /// The new world has another seed and size, and has met its tags in another order.
    fn move_to_a_new_world(&mut self, dice: &mut Dice) {
        self.world = world_with(self.definitions, WorldOptions { capacity: 130, ..WorldOptions::default() });
        (self.listener, self.ring) = equip(&mut self.world);
        self.stray(dice);
        self.load(self.frame);
    }

    fn check_listener(&mut self) {
        self.world.end_replay();
        self.listener.hear(&mut self.world);
        self.listener.assert_agrees_with(&self.world, &self.context("a replay"));
    }
}

fn disturb(definitions: &'static str, seed: u64) {
    let (mut simulation, dice) = (Simulation::new(definitions, seed), &mut Dice(seed));
    for frame in 1..=FRAMES {
        match dice.below(12) {
            0 => simulation.roll_back(dice),
            1 => (0..2).for_each(|_| {
                simulation.stray(dice);
                simulation.roll_back(dice);
            }),
            2 => simulation.load(simulation.frame.saturating_sub(dice.below(4))),
            3 => simulation.move_to_a_new_world(dice),
            _ => {}
        }
        simulation.play_to(frame);
        simulation.check_listener();
    }
}

/// `ATTUNE_SEEDS=500` looks further.
pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("ATTUNE_SEEDS").map_or(3, |count| count.parse().expect("ATTUNE_SEEDS is a number"))
}

#[test]
fn saves_and_rollbacks_never_change_what_follows() {
    seeds().for_each(|seed| disturb(DEFINITIONS, seed));
}

#[test]
fn saves_and_rollbacks_never_change_the_sample_kits_game() {
    seeds().for_each(|seed| disturb(KIT, seed));
}

#[test]
fn rolling_back_every_frame_shows_just_what_playing_straight_shows() {
    let (seed, dice) = (100, &mut Dice(1));
    let mut simulation = Simulation::new(DEFINITIONS, seed);
    let mut straight = world_with(DEFINITIONS, WorldOptions { seed, ..WorldOptions::default() });
    let mut witness = Listener::of(&mut straight);
    for frame in 1..=FRAMES {
        simulation.roll_back(dice);
        simulation.play_to(frame);
        play_frame(&mut straight, frame_seed(seed, frame));
        witness.hear(&mut straight);
    }
    simulation.check_listener();
    assert!(witness.shown.iter().filter(|event| event.kind == EventKinds::CUE).count() > 50);
    assert_eq!(simulation.listener.shown, witness.shown);
}
