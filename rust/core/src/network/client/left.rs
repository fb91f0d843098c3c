//! The streams that a client has left, so that their late packets do not draw it back.
//!
//! A packet that follows an acknowledgement never starts a stream, so only a stream's opening packets need to be known.
//! Its number alone will not do: another server, or a restarted one, gives out the same numbers. That server's packets
//! are passed over too, but it repeats their content, and is heard once it has written more than the old opening had.

use super::Replica;
use crate::network::packet::Header;
use std::collections::VecDeque;

const REMEMBERED: usize = 16;

/// Where the end of the opening was not seen, how many more packets the server is taken to have written.
const UNSEEN_PACKETS: u64 = 64;

/// Each stream's number, and the first sequence number past its opening.
#[derive(Default)]
pub(in crate::network) struct LeftStreams(VecDeque<(u32, u64)>);

impl LeftStreams {
    pub(super) fn add(&mut self, replica: &Replica) {
        let Some(stream) = replica.stream else { return };
        self.0.retain(|&(left, _)| left != stream);
        self.0.truncate(REMEMBERED - 1);
        let opening_end = replica.opening_end.unwrap_or(replica.packets.newest.saturating_add(UNSEEN_PACKETS));
        self.0.push_front((stream, opening_end));
    }

    pub(super) fn may_have_sent(&self, header: &Header) -> bool {
        self.0.iter().any(|&(stream, opening_end)| stream == header.stream && header.sequence < opening_end)
    }
}
