//! What surrounds a save's contents: a mark, the format's version, the length and a checksum.

use super::image::{ActorImage, Summary};
use crate::Result;
use crate::limits::{self, MAX_SAVE_BYTES};
use crate::wire::{decode, encode, invalid, require};
use xxhash_rust::xxh3::xxh3_64;

const MARK: &[u8; 6] = b"ATTUNE";
const VERSION: u16 = 1;
/// The mark, the version and the length of the whole file.
const HEADER_BYTES: usize = 12;
const CHECKSUM_BYTES: usize = 8;

/// An opened save. Its actors are decoded one at a time, since all their images would dwarf the world.
pub(super) struct Save<'a> {
    pub summary: Summary,
    actors: &'a [u8],
}

impl Save<'_> {
    pub fn for_each_actor(&self, mut visit: impl FnMut(&ActorImage) -> Result<()>) -> Result<()> {
        let mut rest = self.actors;
        (0..self.summary.actors).try_for_each(|_| visit(&decode(&mut rest)?))?;
        require(rest.is_empty(), "bytes are left over")
    }
}

/// `actors` holds their images, already encoded.
pub(super) fn seal(summary: &Summary, actors: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = [&MARK[..], &VERSION.to_le_bytes(), &[0; 4]].concat();
    encode(summary, &mut bytes);
    bytes.reserve_exact(actors.len() + CHECKSUM_BYTES);
    bytes.extend_from_slice(actors);
    let length = bytes.len() + CHECKSUM_BYTES;
    limits::check(length, MAX_SAVE_BYTES, "bytes in a save")?;
    bytes[HEADER_BYTES - 4..HEADER_BYTES].copy_from_slice(&(length as u32).to_le_bytes());
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    Ok(bytes)
}

pub(super) fn open(bytes: &[u8]) -> Result<Save<'_>> {
    let size = bytes.len();
    limits::check(size, MAX_SAVE_BYTES, "bytes in a save")?;
    if !bytes.starts_with(&MARK[..size.min(MARK.len())]) {
        return Err(invalid("this is not an Attune save"));
    }
    let (summed, checksum) = bytes.split_last_chunk().unwrap_or((&[], &[0; CHECKSUM_BYTES]));
    let Some((&[.., v0, v1, l0, l1, l2, l3], mut contents)) = summed.split_first_chunk::<HEADER_BYTES>() else {
        return Err(invalid(format_args!("the save is cut short: it has only {size} bytes")));
    };
    let (version, length) = (u16::from_le_bytes([v0, v1]), u32::from_le_bytes([l0, l1, l2, l3]) as usize);
    if version > VERSION {
        return Err(invalid(format_args!("the save has the newer format {version}; this build reads up to {VERSION}")));
    }
    if size != length {
        let fault = if size < length { "is cut short" } else { "runs past its end" };
        return Err(invalid(format_args!("the save {fault}: it has {size} bytes, and should have {length}")));
    }
    if version == 0 || xxh3_64(summed).to_le_bytes() != *checksum {
        return Err(invalid("the save is damaged: its checksum does not match"));
    }
    Ok(Save { summary: decode(&mut contents)?, actors: contents })
}
