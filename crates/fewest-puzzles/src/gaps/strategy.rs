//! Which searches to run on a layout, and in what order.
//!
//! Once each row is given a suit, and takes no other two, a game is small enough to search whole.
//! Under every rule set but Montana those *fixed games* are all the ways there are to play: one of
//! them, or for Aisleriot up to 24. Under Montana they win two deals in three, and for the rest, a
//! beam that looks for a win takes turns with a full search that looks for a proof, each growing.
//! With a thread to spare, the two race.

use fewest::{Bounded, Budget, Outcome, Reason};

use super::SUITS;
use super::attempt::{Attempt, Game, at_least};
use super::board::LARGE;
use super::card::Step;
use super::deal::Deal;
use super::layout::Layout;
use super::pruned::Pruned;
use super::rules::Rules;
use crate::puzzle::Request;

const FIRST_WIDTH: usize = 48;
const WIDENING: usize = 8;
/// The states that a full search is given, for each of the width of the beam before it. Once there
/// is a win it gets less, since only near the end of a game can it prove one the shortest.
const STATES_TO_PROVE_A_LOSS: u64 = 2000;
const STATES_TO_PROVE_A_LENGTH: u64 = 100;

/// The outcome, the shortest win found, and the states visited.
pub(super) fn win(layout: &Layout, request: &Request) -> (Outcome, Vec<Step>, usize) {
    let mut hunt = Hunt::new(layout, request);
    let outcome = hunt.run();
    (outcome, hunt.best.unwrap_or_default(), hunt.states)
}

/// A line that sorts as many cards as could be found, their number, and whether that is the most.
pub(super) fn most_sorted(layout: &Layout, budget: &Budget) -> (Vec<Step>, usize, bool) {
    let request = Request { budget: budget.clone(), any: true, ..Request::default() };
    let mut hunt = Hunt::new(layout, &request);
    let (mut line, mut sorted) = (Vec::new(), layout.sorted());
    while sorted < layout.movable() {
        hunt.target = Some(sorted + 1);
        let outcome = hunt.run();
        let Some(better) = hunt.best.take() else {
            return (line, sorted, outcome == Outcome::Unsolvable);
        };
        let mut end = layout.clone();
        better
            .iter()
            .try_for_each(|&step| end.make(step))
            .expect("a search makes only legal moves");
        (line, sorted) = (better, end.sorted());
    }
    (line, sorted, true)
}

/// The 24 permutations of the suits.
pub(super) fn suit_orders() -> impl Iterator<Item = [u8; SUITS]> {
    (0..=u8::MAX)
        .map(|digits| [6, 4, 2, 0].map(|shift| digits >> shift & 3))
        .filter(|suits| (0..SUITS as u8).all(|suit| suits.contains(&suit)))
}

/// Each way that the rules allow to give the rows their suits, those with most cards in place first.
pub(super) fn fixed_games(layout: &Layout) -> Vec<[u8; SUITS]> {
    let mut games: Vec<_> = suit_orders()
        .filter(|suits| {
            (0..SUITS).all(|row| layout.suit_of(row).is_none_or(|suit| suit == suits[row]))
        })
        .collect();
    if games.len() > 1 {
        games.sort_by_cached_key(|&suits| {
            Deal::<LARGE>::fixed(layout, suits).start().cards_astray(1)
        });
    }
    games
}

struct Hunt<'a> {
    layout: &'a Layout,
    request: &'a Request,
    budget: Budget,
    /// See [`Pruned::target`]. It only rises, so a fixed game that is lost stays lost.
    target: Option<usize>,
    fixed_games: Vec<[u8; SUITS]>,
    best: Option<Vec<Step>>,
    states: usize,
}

impl<'a> Hunt<'a> {
    fn new(layout: &'a Layout, request: &'a Request) -> Self {
        let (budget, fixed_games) = (request.budget.clone(), fixed_games(layout));
        Self { layout, request, budget, target: None, fixed_games, best: None, states: 0 }
    }

    fn run(&mut self) -> Outcome {
        let outcome =
            if self.layout.rules == Rules::Montana { self.roam() } else { self.play_fixed_games() };
        // Each search after the first win looked only for a shorter one.
        match (outcome, self.best_length()) {
            (Outcome::GaveUp(gave_up), Some(best)) if gave_up.lower_bound < best => outcome,
            (_, Some(best)) => Outcome::Solved(best),
            (_, None) => outcome,
        }
    }

    /// What is known of the best of the fixed games.
    fn play_fixed_games(&mut self) -> Outcome {
        let mut overall = Outcome::Unsolvable;
        for suits in self.fixed_games.clone() {
            let game =
                Pruned { deal: Deal::fixed(self.layout, suits), target: self.target, sleeps: true };
            let outcome = if self.is_satisfied() {
                Outcome::gave_up(Reason::Width, game.lower_bound(&game.deal.start()))
            } else {
                self.note(Attempt::bfs(&game, self.limits()))
            };
            if outcome == Outcome::Unsolvable {
                self.fixed_games.retain(|&other| other != suits);
            }
            overall = better_of(overall, outcome);
        }
        overall
    }

    /// The whole game of Montana.
    fn roam(&mut self) -> Outcome {
        let (mut width, mut bound, mut may_race) = (FIRST_WIDTH, 0, true);
        loop {
            let mut outcome = self.note(Attempt::beam(&self.roaming(true), self.limits(), width));
            if width == FIRST_WIDTH && is_inconclusive(outcome) {
                self.play_fixed_games();
            }
            if is_inconclusive(outcome) && !self.is_satisfied() {
                let raced =
                    if may_race && self.best.is_none() { self.race(&mut width) } else { None };
                may_race &= raced.is_none();
                let proof = raced.unwrap_or_else(|| self.try_proof(width as u64));
                outcome = after_proof(outcome, proof);
            }
            let Outcome::GaveUp(gave_up) = outcome else { return outcome };
            bound = bound.max(gave_up.lower_bound);
            if !is_inconclusive(outcome) || self.is_satisfied() {
                return at_least(outcome, bound);
            }
            width = width.saturating_mul(WIDENING);
        }
    }

    fn roaming(&self, sleeps: bool) -> Game {
        Pruned { deal: Deal::roaming(self.layout), target: self.target, sleeps }
    }

    /// The outcome of a full search with the share of states that goes with `width`.
    fn try_proof(&mut self, width: u64) -> Outcome {
        let within = |share| self.limits().max_states(width.saturating_mul(share));
        self.note(if self.best.is_some() {
            Attempt::a_star(&self.roaming(false), within(STATES_TO_PROVE_A_LENGTH))
        } else {
            Attempt::bfs(&self.roaming(false), within(STATES_TO_PROVE_A_LOSS))
        })
    }

    /// The outcome of a full search that runs until a widening beam beside it has a win, or cannot
    /// go on. It leaves `width` as the widest that ran to its end.
    fn race(&mut self, width: &mut usize) -> Option<Outcome> {
        let (narrow, whole, mut states) = (self.roaming(true), self.roaming(false), 0);
        let widen = |budget: Budget| loop {
            let wider = width.saturating_mul(WIDENING);
            let beam = Attempt::beam(&narrow, budget.clone(), wider);
            if is_inconclusive(beam.outcome) {
                *width = wider;
            }
            if beam.win.is_some() || !is_inconclusive(beam.outcome) {
                break beam;
            }
            states += beam.states;
        };
        let (beam, proof) = self.limits().race(widen, |budget| Attempt::bfs(&whole, budget))?;
        self.states += states;
        self.note(beam);
        Some(self.note(proof))
    }

    fn is_satisfied(&self) -> bool {
        self.request.any && self.best.is_some()
    }

    fn best_length(&self) -> Option<u32> {
        self.best.as_ref().map(|line| line.len() as u32)
    }

    /// The budget for finding a win that beats the best so far.
    fn limits(&self) -> Budget {
        let shorter = self.best_length().map(|best| best.saturating_sub(1));
        shorter.into_iter().fold(self.budget.clone(), Budget::max_moves)
    }

    /// Keeps the win that a search found, if it found one.
    fn note(&mut self, Attempt { outcome, win, states }: Attempt) -> Outcome {
        self.states += states;
        if let Some(win) = win {
            if let (None, Some(polish)) = (&self.best, self.request.polish) {
                self.budget = self.budget.clone().within(polish);
            }
            if let Some(on_solution) = &self.request.on_solution {
                on_solution(win.len());
            }
            self.best = Some(win);
        }
        outcome
    }
}

fn is_inconclusive(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::GaveUp(gave_up) if gave_up.reason == Reason::Width)
}

/// What is known from a beam that was inconclusive, and a full search after it.
fn after_proof(beam: Outcome, proof: Outcome) -> Outcome {
    use Reason::{Interrupted, Memory, States};
    match (beam, proof) {
        // A beam needs less memory, so may yet succeed. It will find out if the user interrupted.
        (_, Outcome::GaveUp(proof)) if matches!(proof.reason, States | Memory | Interrupted) => {
            at_least(beam, proof.lower_bound)
        }
        (Outcome::GaveUp(beam), _) => at_least(proof, beam.lower_bound),
        _ => proof,
    }
}

/// What is known of a choice between two games.
fn better_of(one: Outcome, other: Outcome) -> Outcome {
    use Outcome::{GaveUp, Solved, Unsolvable};
    match (one, other) {
        (Unsolvable, either) | (either, Unsolvable) => either,
        (Solved(one), Solved(other)) => Solved(one.min(other)),
        (Solved(length), GaveUp(open)) | (GaveUp(open), Solved(length)) => {
            if length <= open.lower_bound { Solved(length) } else { GaveUp(open) }
        }
        (GaveUp(one), GaveUp(other)) => {
            // The limit on moves is the reason only if no other was reached.
            let reason = if one.reason == Reason::MaxMoves { other.reason } else { one.reason };
            Outcome::gave_up(reason, one.lower_bound.min(other.lower_bound))
        }
    }
}
