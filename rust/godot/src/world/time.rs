//! Stepping the world, by hand and with the physics frame.

use super::AttuneWorld;
use super::writer::{Writer, world_writes};
use crate::convert::unsigned;
use crate::reply::{Reply, report_failure};
use godot::prelude::*;

#[godot_api(secondary)]
impl AttuneWorld {
    /// The present tick. It starts at 0.
    #[func]
    fn get_tick(&self) -> Reply<i64> {
        self.read(|world| Ok(world.tick() as i64))
    }

    /// The ticks that a definition's duration of this many seconds lasts, for the methods that take ticks.
    #[func]
    fn ticks_in(&self, seconds: f64) -> Reply<i64> {
        self.read(|world| Ok(world.ticks_in(seconds)? as i64))
    }
}

world_writes!(
    impl Writer {
        /// Advances by whole ticks, exactly as that many single steps would.
        fn step(self, #[opt(default = 1)] ticks: i64) -> Reply {
            let ticks = unsigned(ticks, "ticks")?;
            self.write(|world| world.step(ticks).map(drop))
        }

        /// Advances by some seconds, and keeps what is less than a tick for the next call.
        fn advance(self, seconds: f64) -> Reply {
            self.write(|world| world.advance_seconds(seconds).map(drop))
        }
    }
);

impl AttuneWorld {
    /// The tree's signal still arrives when a script overrides `_physics_process`.
    pub(super) fn start_stepping(&mut self) {
        let id = self.base().instance_id();
        let stepper = Callable::from_fn("step", move |_| report_failure(Self::step_frame(id)));
        self.base().get_tree().connect("physics_frame", &stepper);
        self.stepper = Some(stepper);
    }

    pub(super) fn stop_stepping(&mut self) {
        if let Some(stepper) = self.stepper.take() {
            self.base().get_tree().disconnect("physics_frame", &stepper);
        }
    }

    fn step_frame(id: InstanceId) -> Reply {
        // An earlier handler of this frame may have freed the node, or taken it out of the tree and so off this thread.
        let Ok(this) = Gd::<Self>::try_from_instance_id(id) else { return Ok(()) };
        if !(this.is_inside_tree() && this.can_process() && this.bind().auto_step) {
            return Ok(());
        }
        let handle = this.bind().handle()?;
        Writer(handle).advance(this.get_physics_process_delta_time())
    }
}
