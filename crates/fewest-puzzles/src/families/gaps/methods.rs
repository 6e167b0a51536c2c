//! The methods that Gaps hands to the portfolio.
//!
//! Once each row is given a suit, and takes no other two, a game is small enough to search whole.
//! Under every rule set but Montana those *fixed games* are all the ways there are to play: one of
//! them, or for Aisleriot up to 24. Under Montana they win two deals in three. For the rest, a beam
//! search that looks for a win takes turns with a full search that looks for a proof.

use fewest::{Heuristic, Outcome, Reason, SearchResult, Turn};

use super::board::LARGE;
use super::card::Step;
use super::deal::Deal;
use super::layout::Layout;
use super::pruned::Pruned;
use super::rules::Rules;
use super::{SUITS, searches};
use crate::interface::Request;

const FIRST_BEAM_WIDTH: u64 = 48;
const FIRST_STATES_TO_PROVE_A_LOSS: u64 = 2000 * FIRST_BEAM_WIDTH;
/// This share is smaller because only near the end of a game can a win be proved the shortest.
const FIRST_STATES_TO_PROVE_A_LENGTH: u64 = 100 * FIRST_BEAM_WIDTH;

/// Solves one layout, perhaps several times with a rising target.
pub(super) struct Solver<'a> {
    layout: &'a Layout,
    /// See [`Pruned::target`]. It only rises, so a fixed game that is lost stays lost.
    pub target: Option<usize>,
    /// The suits of the rows, in each fixed game that is not known to be lost.
    fixed_games: Vec<[u8; SUITS]>,
}

impl<'a> Solver<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, target: None, fixed_games: fixed_games(layout) }
    }

    pub fn solve(&mut self, request: &Request) -> SearchResult<(), Step> {
        let (layout, target) = (self.layout, self.target);
        if layout.rules != Rules::Montana {
            let play = |turn: &Turn<_>| turn.is_first().then(|| self.play_fixed(turn, request.any));
            return request.portfolio().method(play).run();
        }
        let whole_game = |sleeps| Pruned { deal: Deal::roaming(layout), target, sleeps };
        let beam = |turn: &Turn<_>| {
            let width = turn.share(FIRST_BEAM_WIDTH) as usize;
            Some(turn.record(searches::beam(&whole_game(true), turn.budget(), width)))
        };
        let win_a_fixed_game = |turn: &Turn<_>| {
            turn.is_first().then(|| {
                self.play_fixed(turn, request.any);
                // These games leave moves out, so they prove nothing about Montana.
                Outcome::gave_up(Reason::Width, 0)
            })
        };
        let prove_a_loss = |turn: &Turn<_>| {
            let budget = turn.budget().max_states(turn.share(FIRST_STATES_TO_PROVE_A_LOSS));
            let is_open = turn.best_length().is_none();
            is_open.then(|| turn.record(searches::bfs(&whole_game(false), budget)))
        };
        let prove_a_length = |turn: &Turn<_>| {
            turn.best_length()?;
            let budget = turn.budget().max_states(turn.share(FIRST_STATES_TO_PROVE_A_LENGTH));
            Some(turn.record(searches::a_star(&whole_game(false), budget)))
        };
        let portfolio = request.portfolio().method(beam).method(win_a_fixed_game);
        portfolio.racing_method(prove_a_loss).method(prove_a_length).run()
    }

    /// Searches each fixed game, and returns what is known of the best of them.
    fn play_fixed(&mut self, turn: &Turn<Step>, accepts_any: bool) -> Outcome {
        let mut overall = Outcome::Unsolvable;
        self.fixed_games.retain(|&suits| {
            let deal = Deal::fixed(self.layout, suits);
            let game = Pruned::<LARGE> { deal, target: self.target, sleeps: true };
            let outcome = if accepts_any && turn.best_length().is_some() {
                Outcome::gave_up(Reason::Width, game.lower_bound(&game.deal.start()))
            } else {
                turn.record(searches::bfs(&game, turn.budget()))
            };
            overall = better_of(overall, outcome);
            outcome != Outcome::Unsolvable
        });
        overall
    }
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
