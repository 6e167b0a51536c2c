//! Which searches to run on a layout, and in what order.
//!
//! A search from both ends is best when the goals are few and the bound is weak, and IDA* when it is
//! the other way about. They take turns, each with more states than before.

use fewest::{Bounded, Budget, Deepening, Outcome, Reason, Search, Sequences};

use super::aim::Aim;
use super::goals::Goals;
use super::layout::Layout;
use super::looks::Looks;
use super::tray::{Floor, MAX_WORDS, Position, Tray, words_for};
use crate::Answer;
use crate::grid::Direction;
use crate::puzzle::{Request, Rounds, Ways};

const FIRST_SHARE: u64 = 1 << 18;
const GROWTH: u64 = 8;
/// IDA* looks at about this many states in the time that it takes to expand and store one.
const DEPTH_FIRST_PACE: u64 = 6;
const MOST_GOALS: usize = 1 << 22;

pub(super) trait Plan {
    fn solve(&self, request: &Request) -> Answer;

    fn ways(&self, length: u32, most: usize, budget: &Budget) -> Result<Ways, Reason>;
}

/// Fails with the reason why there is no solution.
pub(super) fn plan(layout: &Layout) -> Result<Box<dyn Plan>, String> {
    let wanted: Vec<_> = layout.goal.iter().filter_map(|spot| spot.cube()).collect();
    let (floor, looks) = (layout.floor(), layout.looks().seen_by(&wanted));
    let goals = Goals::new(layout, &floor, &looks)?;
    Ok(match words_for(&floor, &looks) {
        1 => Box::new(Task::<1>::new(layout, floor, &looks, goals)),
        2 => Box::new(Task::<2>::new(layout, floor, &looks, goals)),
        _ => Box::new(Task::<MAX_WORDS>::new(layout, floor, &looks, goals)),
    })
}

struct Task<const WORDS: usize> {
    aim: Aim<WORDS>,
    start: Position<WORDS>,
    goals: Goals,
}

fn spell(moves: Vec<Direction>) -> Vec<String> {
    moves.into_iter().map(|direction| direction.to_string()).collect()
}

impl<const WORDS: usize> Task<WORDS> {
    fn new(layout: &Layout, floor: Floor, looks: &Looks, goals: Goals) -> Self {
        let tray = Tray::new(floor, looks);
        let start = layout.packed(&tray, looks);
        Self { aim: Aim::new(tray, looks, &goals), start, goals }
    }

    fn is_goal(&self, position: &Position<WORDS>) -> bool {
        position.hole() == self.goals.hole && self.aim.lower_bound(position) == 0
    }

    /// With too many goals to list, it searches from the start, which settles a small tray.
    fn breadth_first(&self, share: u64, budget: &Budget) -> Answer {
        let goals = self.goals.list(&self.aim.tray, (share as usize / 4).min(MOST_GOALS));
        let share = if goals.is_some() { share } else { share / GROWTH };
        let mut search = Search::new().budget(budget.clone().max_states(share));
        let report = match goals {
            Some(goals) => search.bidirectional(&self.aim, [self.start], goals),
            None => search.bfs(&self.aim, [self.start], |at| self.is_goal(at)),
        };
        Answer::spelt(&report, spell)
    }

    fn depth_first(&self, at_least: u32, budget: Budget) -> Answer {
        let sequences = Sequences::without_reversals(&Direction::INVERSES);
        let search = Deepening::new(&self.aim).sequences(&sequences).at_least(at_least);
        let dive = search.budget(budget).search(self.aim.cursor(self.start));
        Answer::of_dive(dive, |steps| {
            spell(steps.iter().map(|&it| Direction::ALL[usize::from(it)]).collect())
        })
    }

    fn beam(&self, share: u64, budget: &Budget) -> Answer {
        let mut search = Search::new().budget(budget.clone().max_states(share));
        let (width, cost) = (share as usize / 256, |at: &_| self.aim.lower_bound(at));
        Answer::spelt(
            &search.beam(&self.aim, [self.start], |at| self.is_goal(at), width, cost),
            spell,
        )
    }
}

impl<const WORDS: usize> Plan for Task<WORDS> {
    fn solve(&self, Request { budget, any, .. }: &Request) -> Answer {
        let mut rounds = Rounds::new(self.aim.lower_bound(&self.start));
        let (mut share, mut has_memory) = (FIRST_SHARE, true);
        loop {
            if has_memory {
                let answer = self.breadth_first(share, budget);
                has_memory =
                    !matches!(answer.outcome, Outcome::GaveUp(it) if it.reason == Reason::Memory);
                if let Some(answer) = rounds.settle(answer) {
                    return answer;
                }
            }
            let deep_share = budget.clone().max_states(share.saturating_mul(DEPTH_FIRST_PACE));
            let mut answer = rounds.settle(self.depth_first(rounds.lower_bound, deep_share));
            if answer.is_none() && *any && has_memory {
                answer = rounds.settle(self.beam(share, budget));
            }
            if let Some(answer) = answer.or_else(|| rounds.out_of_states(budget)) {
                return answer;
            }
            share = share.saturating_mul(GROWTH);
        }
    }

    fn ways(&self, length: u32, most: usize, budget: &Budget) -> Result<Ways, Reason> {
        let (aim, mut search) = (&self.aim, Search::new().budget(budget.clone()));
        let is_bound_weak = 2 * aim.lower_bound(&self.start) <= length;
        // Listing the goals must not cost more than searching without them.
        let most_goals = MOST_GOALS.min(1usize.unbounded_shl(length.min(32) / 2));
        let solutions =
            match is_bound_weak.then(|| self.goals.list(&aim.tray, most_goals)).flatten() {
                Some(goals) => search.all_between(aim, [self.start], goals),
                None => search.all_of_length(aim, [self.start], |at| self.is_goal(at), length),
            };
        Ok(Ways::default().with(aim, &solutions?, most, spell))
    }
}
