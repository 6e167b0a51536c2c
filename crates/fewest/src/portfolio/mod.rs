//! The algorithm portfolio: the one place where methods of search take turns on a problem.
//!
//! Nobody knows beforehand which method suits a position, so each gets a limited share of work, and
//! the shares grow geometrically from round to round. The work that is thrown away is then only a
//! constant factor of what the best method needs.

pub(crate) mod cache;
mod knowledge;
pub(crate) mod ladder;
pub(crate) mod turn;

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::time::Duration;

use crate::budget::Budget;
use crate::outcome::{Outcome, Reason, SearchResult};
use knowledge::Knowledge;
use turn::Turn;

/// Several methods of search that take turns on one problem, and share what they find.
///
/// A method is a closure that is given a [`Turn`]. It searches within [`Turn::budget`], hands each
/// result to [`Turn::record`], and returns what it has proved about the whole problem, or `None` to
/// pass. The portfolio keeps the shortest solution and the highest lower bound, and stops when they
/// meet. A method that runs out of memory gets no more turns.
///
/// ```
/// use fewest::{Budget, Outcome, Portfolio, Search};
///
/// let puzzle = fewest::from_fn(|&n: &u64| [("add", n + 1), ("double", n * 2)]);
/// let is_goal = |&n: &u64| n == 1000;
/// let result = Portfolio::new(Budget::new())
///     .method(|turn| {
///         let (width, distance) = (turn.share(4) as usize, |&n: &u64| n.abs_diff(1000) as u32);
///         let mut search = Search::new().budget(turn.budget());
///         Some(turn.record((&search.beam(&puzzle, [1], is_goal, width, distance)).into()))
///     })
///     .method(|turn| {
///         let mut search = Search::new().budget(turn.budget().max_states(turn.share(100)));
///         Some(turn.record((&search.bfs(&puzzle, [1], is_goal)).into()))
///     })
///     .run();
/// assert_eq!((result.outcome, result.moves.len()), (Outcome::Solved(14), 14));
/// ```
#[must_use]
pub struct Portfolio<'a, Move> {
    budget: Budget,
    methods: Vec<Method<'a, Move>>,
    knowledge: Knowledge<Move>,
}

/// The closure of a method.
type SearchFn<'a, Move> = Box<dyn FnMut(&Turn<Move>) -> Option<Outcome> + Send + 'a>;

/// One method, and whether it is still in the running.
struct Method<'a, Move> {
    search: SearchFn<'a, Move>,
    may_race: bool,
    is_out_of_memory: bool,
}

impl<'a, Move: Send> Portfolio<'a, Move> {
    /// A portfolio with no methods. All its searches share the deadline of `budget`, and its limit
    /// on states is checked against their total after each round.
    pub fn new(budget: Budget) -> Self {
        Self { budget, methods: Vec::new(), knowledge: Knowledge::new() }
    }

    /// Adds a method. In each round the methods take their turns in the order of these calls.
    pub fn method(self, search: impl FnMut(&Turn<Move>) -> Option<Outcome> + Send + 'a) -> Self {
        self.add(Box::new(search), false)
    }

    /// Adds a method that, if the first round finds no solution and a thread is idle, runs on that
    /// thread with an unlimited share, while the others go on taking turns.
    pub fn racing_method(
        self,
        search: impl FnMut(&Turn<Move>) -> Option<Outcome> + Send + 'a,
    ) -> Self {
        self.add(Box::new(search), true)
    }

    /// Starts from a known lower bound, such as an admissible heuristic's value for the start.
    pub fn at_least(self, moves: u32) -> Self {
        self.knowledge.raise_lower_bound(moves);
        self
    }

    /// Stops at the first solution, whether or not it is proved shortest.
    pub fn any_solution(mut self) -> Self {
        self.knowledge.accepts_any = true;
        self
    }

    /// Looks for shorter solutions for at most `time` after the first is found.
    pub fn improve_for(mut self, time: Duration) -> Self {
        self.knowledge.improvement_time = Some(time);
        self
    }

    /// Calls `observer` with the length of each solution that is the shortest so far.
    pub fn on_solution(mut self, observer: Arc<dyn Fn(usize) + Send + Sync>) -> Self {
        self.knowledge.on_solution = Some(observer);
        self
    }

    /// Plays rounds until the problem is decided, a limit is reached, or every method passes. The
    /// result has the shortest solution found, even if its outcome does not prove that shortest.
    pub fn run(self) -> SearchResult<(), Move> {
        let Self { budget, mut methods, knowledge } = self;
        let budget = budget.start_clock();
        let mut rounds = Rounds { knowledge: &knowledge, number: 0, last_reason: Reason::States };
        let last_outcome = loop {
            if let Break(outcome) = rounds.play(&mut methods, &budget) {
                break outcome;
            }
            rounds.number += 1;
            if let Break(outcome) = rounds.race(&mut methods, &budget) {
                break outcome;
            }
        };
        knowledge.into_result(last_outcome)
    }

    fn add(mut self, search: SearchFn<'a, Move>, may_race: bool) -> Self {
        self.methods.push(Method { search, may_race, is_out_of_memory: false });
        self
    }
}

/// The progress of a portfolio through its rounds. A `Break` carries the outcome that ends it.
struct Rounds<'a, Move> {
    knowledge: &'a Knowledge<Move>,
    number: u32,
    /// Why the latest method gave up, which is reported if no method has anything left to try.
    last_reason: Reason,
}

impl<Move: Send> Rounds<'_, Move> {
    /// Gives each method a turn.
    fn play(&mut self, methods: &mut [Method<Move>], budget: &Budget) -> ControlFlow<Outcome> {
        let turn = Turn::new(self.knowledge, budget, self.number);
        let mut have_all_passed = true;
        for method in methods {
            if let Some(reason) = method.take_turn(&turn)? {
                self.last_reason = reason;
                have_all_passed = false;
            }
        }
        if have_all_passed {
            Break(Outcome::gave_up(self.last_reason, 0))
        } else if budget.state_limit().is_some_and(|limit| turn.states() >= limit) {
            Break(Outcome::gave_up(Reason::States, 0))
        } else {
            Continue(())
        }
    }

    /// Runs a racing method beside the others, until it ends or they find a solution.
    fn race(&mut self, methods: &mut Vec<Method<Move>>, budget: &Budget) -> ControlFlow<Outcome> {
        let knowledge = self.knowledge;
        let racer = methods.iter().position(|method| method.may_race && !method.is_out_of_memory);
        let Some(index) = racer.filter(|_| knowledge.best_length().is_none()) else {
            return Continue(());
        };
        let mut racer = methods.remove(index);
        let play_rounds = |budget| loop {
            self.play(methods, &budget)?;
            if knowledge.best_length().is_some() {
                return Continue(());
            }
            self.number += 1;
        };
        let search_without_limit =
            |budget| racer.take_turn(&Turn::new(knowledge, &budget, u32::MAX)).map_continue(drop);
        let ends = budget.race(play_rounds, search_without_limit);
        racer.may_race = ends.is_none();
        methods.insert(index, racer);
        for end in ends.into_iter().flat_map(<[_; 2]>::from) {
            // The loser is interrupted. If the caller has cancelled too, the next turn finds that out.
            if !matches!(end, Break(Outcome::GaveUp(it)) if it.reason == Reason::Interrupted) {
                end?;
            }
        }
        Continue(())
    }
}

impl<Move> Method<'_, Move> {
    /// Runs the method. It continues with the reason why the method gave up, or none if it passed.
    fn take_turn(&mut self, turn: &Turn<Move>) -> ControlFlow<Outcome, Option<Reason>> {
        if self.is_out_of_memory {
            return Continue(None);
        }
        let Some(outcome) = (self.search)(turn) else { return Continue(None) };
        turn.knowledge.learn(outcome);
        let Outcome::GaveUp(gave_up) = outcome else { return Break(outcome) };
        self.is_out_of_memory = gave_up.reason == Reason::Memory;
        let may_go_on = matches!(
            gave_up.reason,
            Reason::States | Reason::Width | Reason::Incomplete | Reason::Memory
        );
        if may_go_on && !turn.knowledge.is_enough() {
            Continue(Some(gave_up.reason))
        } else {
            Break(outcome)
        }
    }
}
