//! One actor's save.

use super::prelude::*;

reads!(
    impl Subject {
        /// The actor with its effects, timers and tags, to carry to another world. It forgets other actors.
        fn save_actor(self) -> Reply<PackedByteArray> {
            self.read(|world, actor| Ok(world.save_actor(actor)?.as_slice().into()))
        }
    }
);

writes!(
    impl Subject {
        /// Replaces the actor's state with what `save_actor` gave. Its handle stays, and signals tell what differs.
        fn load_actor(self, bytes: PackedByteArray) -> Reply {
            Ok(self.world.write(|world| world.load_actor(self.actor, bytes.as_slice()))?)
        }
    }
);
