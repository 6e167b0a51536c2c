//! The division of a census's segments among its processes.
//!
//! Neighbouring segments exchange the most states, but they are also busy at the same depths. So
//! segments are assigned in runs, a few to each process, going up the list of processes and back down.

const RUNS_PER_PROCESS: usize = 6;

/// Which process owns which segments.
#[derive(Clone, Copy)]
pub(super) struct Partition {
    pub segments: usize,
    run_len: usize,
    processes: usize,
    /// The number of this process.
    local: usize,
}

impl Partition {
    pub fn new(segments: usize, processes: usize, local: usize) -> Self {
        let run_len = (segments / (processes * RUNS_PER_PROCESS)).max(1);
        Self { segments, run_len, processes, local }
    }

    pub fn owner(self, segment: usize) -> usize {
        let turn = segment / self.run_len % (2 * self.processes);
        turn.min(2 * self.processes - 1 - turn)
    }

    #[inline]
    pub fn is_local(self, segment: usize) -> bool {
        self.processes == 1 || self.owner(segment) == self.local
    }
}
