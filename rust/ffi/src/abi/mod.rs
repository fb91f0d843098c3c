//! The constants, structs and callback types of the ABI. Their doc comments are the header's.

mod callbacks;
pub mod constants;
mod descriptors;
mod reports;

pub use callbacks::*;
pub use descriptors::*;
pub use reports::*;
