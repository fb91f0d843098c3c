//! The library's own source, plus exports that panic. Only `tests/c/programs/panics.c` loads it.

#[path = "../../src/abi/mod.rs"]
pub mod abi;
#[path = "../../src/boundary/mod.rs"]
mod boundary;
#[path = "../../src/convert/mod.rs"]
mod convert;
#[path = "../../src/deferral.rs"]
mod deferral;
#[path = "../../src/exports/mod.rs"]
mod exports;

use attune_core::{EventKinds, Filter};
use attune_host::WorldHandle;

use crate::boundary::status;

#[unsafe(no_mangle)]
extern "C" fn faulty_call() -> i32 {
    status(|| panic!("forced"))
}

#[unsafe(no_mangle)]
extern "C" fn faulty_read(world: WorldHandle) -> i32 {
    status(|| world.read(|_| panic!("forced")))
}

#[unsafe(no_mangle)]
extern "C" fn faulty_write(world: WorldHandle) -> i32 {
    status(|| world.write(|_| panic!("forced in {world:?}")))
}

#[unsafe(no_mangle)]
extern "C" fn faulty_listen(world: WorldHandle) -> i32 {
    let filter = Filter { kinds: EventKinds::ATTRIBUTE_CHANGED, ..Filter::default() };
    status(|| world.write(|world| world.subscribe(filter, Some(Box::new(|_| panic!("forced")))).map(drop)))
}
