//! Which method of search gets most of the work.
//!
//! The *leader* gets a round's whole share, and each other method an eighth of it or less. That is
//! what the leader got in the round before, so the two can be compared: a method that proves a higher
//! lower bound with the same work takes the lead. One that does not gets half as much the next time.
//! The winner of one instance leads in the next.

use fewest::{Outcome, Reason};

/// The work of the first round, where there is no history. Work is counted in states of IDA*.
const FIRST_SHARE: u64 = 25_000;
/// The first round allows this many times the work of a typical instance, so that few need a second.
const FIRST_SHARE_MARGIN: u64 = 3;

/// A method's share is halved at most this many times, so that it never stops altogether.
const MAX_HALVINGS: u32 = 5;

/// The methods of search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Bidirectional,
    Forward,
    IdaStar,
}

/// What earlier instances have shown.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    winner: Option<Method>,
    /// A moving average of the work that the winners needed.
    typical_work: u64,
    /// For each method, the number of turns in a row in which it has not taken the lead.
    losses: [u32; 3],
}

/// The progress of the methods on one instance.
pub(super) struct Standings {
    methods: Vec<Method>,
    leader: Method,
    /// For each method, the lower bound that it had proved by the end of each round.
    bounds: [Vec<u32>; 3],
    losses: [u32; 3],
    pub first_share: u64,
}

impl Standings {
    /// Standings for these `methods`, of which the first leads unless another has won before.
    pub fn new(methods: Vec<Method>, history: History) -> Self {
        let leader = history.winner.filter(|winner| methods.contains(winner)).unwrap_or(methods[0]);
        let first_share = FIRST_SHARE.max(history.typical_work.saturating_mul(FIRST_SHARE_MARGIN));
        Self { methods, leader, bounds: Default::default(), losses: history.losses, first_share }
    }

    /// The methods in the order of their turns. The leader is first, unless IDA* has a new heuristic
    /// to try, which it could never show if the leader always finished.
    pub fn order(&self, has_new_heuristic: bool) -> Vec<Method> {
        let mut order = self.methods.clone();
        order.sort_by_key(|&it| (!(has_new_heuristic && it == Method::IdaStar), it != self.leader));
        order
    }

    /// Gives IDA* a fresh chance.
    pub fn note_new_heuristic(&mut self) {
        self.losses[Method::IdaStar as usize] = 0;
    }

    /// A method's part of a round's `share`.
    pub fn share_of(&self, method: Method, share: u64) -> u64 {
        if method == self.leader {
            share
        } else {
            (share / 8) >> self.losses[method as usize].min(MAX_HALVINGS)
        }
    }

    /// Adds to `history` that `method` has decided the instance, with so much `work`.
    pub fn record_win(&self, method: Method, work: u64, history: &mut History) {
        let is_same = history.winner.replace(method) == Some(method);
        history.typical_work = if is_same { history.typical_work / 4 * 3 + work / 4 } else { work };
        history.losses = self.losses;
        history.losses[method as usize] = 0;
    }

    /// Notes how a turn ended. `None` is a turn that was passed.
    pub fn record(&mut self, method: Method, outcome: Option<Outcome>) {
        let gave_up =
            if let Some(Outcome::GaveUp(gave_up)) = outcome { Some(gave_up) } else { None };
        let bound = gave_up.map_or(0, |gave_up| gave_up.lower_bound);
        let previous_round = self.bounds[method as usize].len().checked_sub(1);
        self.bounds[method as usize].push(bound);
        let to_beat = previous_round.and_then(|round| self.bounds[self.leader as usize].get(round));
        if gave_up.is_some_and(|gave_up| gave_up.reason == Reason::Memory) {
            self.methods.retain(|&other| other != method);
            if method == self.leader {
                self.leader = self.methods.last().copied().unwrap_or(method);
            }
        } else if to_beat.is_some_and(|&to_beat| bound > to_beat) {
            self.leader = method;
            self.losses[method as usize] = 0;
        } else if method != self.leader && to_beat.is_some() {
            self.losses[method as usize] += 1;
        }
    }
}
