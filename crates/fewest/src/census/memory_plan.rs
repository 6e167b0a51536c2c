//! How a census divides its memory among threads and messages. What is left holds the layers.

use super::expansion::Representation;
use super::layer::StoredLayer;
use crate::budget::Budget;
use crate::budget::memory::Reservation;

/// The memory that `zstd` holds for each thread.
const CODEC_BYTES: usize = 768 << 10;
/// An expander with less memory than this spends most of its time reading the same blocks again.
const USEFUL_EXPANDER_BYTES: usize = 2 << 20;
/// An allowance for the allocator's overhead and the compressor's code.
const SLACK_BYTES: usize = 2 << 20;
/// The layers that exist at once: the previous one, the frontier, the next one and the inbox.
const LIVE_LAYERS: usize = 4;

/// The sizes of a census's buffers, and the reservation that covers them.
pub(super) struct MemoryPlan {
    /// The number of threads that there is memory for. It is 0 if not even one fits.
    pub threads: usize,
    pub expander_bytes: usize,
    /// The size at which a message to another process is sent.
    pub message_bytes: usize,
    _reservation: Reservation,
}

impl MemoryPlan {
    pub fn new(
        representation: &dyn Representation,
        budget: &Budget,
        processes: usize,
        has_folder: bool,
    ) -> Self {
        let memory = budget.memory_limit().unwrap_or(usize::MAX);
        let thread_limit = budget.threads.extra + 1;

        // The expanders are offered a quarter of the memory, in shares that are large enough to use.
        let shares = thread_limit.min(memory / 4 / USEFUL_EXPANDER_BYTES).max(1);
        let allowance = (memory / 4 / shares).clamp(256 << 10, 64 << 20);
        let expander_bytes = representation.expander_bytes(allowance);

        // The threads may take half of the memory, and there are fewer if that is too little.
        let thread_bytes = expander_bytes + if has_folder { CODEC_BYTES } else { 0 };
        let threads = thread_limit.min(memory / 2 / thread_bytes.max(1)).max(1);

        // Up to four copies of a message to or from each other process are held at once.
        let message_bytes = (memory / 16 / processes).clamp(64 << 10, 2 << 20);
        let network_bytes = 4 * message_bytes * (processes - 1);

        let slot_bytes =
            representation.segments().saturating_mul(LIVE_LAYERS * StoredLayer::SLOT_BYTES);
        let needed = slot_bytes.saturating_add(threads * thread_bytes + network_bytes);
        let mut reservation = budget.reservation();
        let threads = if reservation.grow_to(needed).is_ok() { threads } else { 0 };
        // The census can do without the slack if there is none to spare.
        let _ = reservation.grow_to(needed.saturating_add((memory / 3).min(SLACK_BYTES)));
        Self { threads, expander_bytes, message_bytes, _reservation: reservation }
    }
}
