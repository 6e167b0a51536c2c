//! The choice of a state's form, and of a search.

use fewest::census::{self, Census, Tally};
use fewest::{Budget, Outcome, Reason, Search};

use super::arrangement::{Arrangement, Bits256, List};
use super::board::{Board, Piece};
use super::mirror::Folded;
use super::packing;
use super::placements::Placements;
use super::rules::CAR_PARK;
use super::space::{Shift, Space};
use crate::Answer;
use crate::dice::Dice;
use crate::puzzle::{CensusError, Scope, Ways, wander};

/// A search that outgrows this starts again on all the threads, whose tables also stay in the cache.
const STATES_ON_ONE_THREAD: u64 = 1 << 19;
/// On a large board A* goes first, for this many states, since it finds a short solution at once.
const STATES_FOR_A_STAR: u64 = 1 << 14;

pub(super) trait Plan {
    fn solve(&self, budget: &Budget) -> Answer;

    fn ways(&self, length: u32, most: usize, budget: &Budget) -> Result<Ways, Reason>;

    fn wander(&self, distance: u32, dice: &mut Dice) -> Board;

    fn census(&self, census: Census, scope: Scope) -> Result<Tally<Board>, CensusError>;
}

pub(super) fn plan(board: &Board) -> Box<dyn Plan + '_> {
    plan_with(board, Placements::new(board))
}

pub(super) fn plan_with(board: &Board, placements: Placements) -> Box<dyn Plan + '_> {
    match (placements.floor(), placements.all.len(), board.pieces.len()) {
        (..=64, ..=64, _) => Box::new(Task::<u64>::new(board, placements)),
        (..=64, ..=128, _) => Box::new(Task::<u128>::new(board, placements)),
        (..=128, _, ..=16) => Box::new(Task::<List<16, u128>>::new(board, placements)),
        (_, _, ..=64) => Box::new(Task::<List<64, Bits256>>::new(board, placements)),
        _ => Box::new(Task::<List<256, Bits256>>::new(board, placements)),
    }
}

struct Task<'a, A: Arrangement> {
    board: &'a Board,
    placements: Placements,
    space: Space<A>,
    start: A,
}

impl<'a, A: Arrangement> Task<'a, A> {
    fn new(board: &'a Board, placements: Placements) -> Self {
        let (space, start) = (Space::new(&placements), A::of(placements.taken(board)));
        Self { board, placements, space, start }
    }

    fn spell(&self, shifts: Vec<Shift>) -> Vec<String> {
        let mut board = self.board.clone();
        let anchors = shifts.into_iter().map(|shift| shift.map(|at| self.placements.anchor(at)));
        anchors.map(|[from, to]| board.shift(from, to)).collect()
    }

    /// On a crowded board nearly every move is to make room, which the bound knows nothing of.
    fn is_roomy(&self) -> bool {
        3 * self.placements.empty_cells() > self.placements.floor()
    }

    /// A piece that has no way to where the goal wants it.
    fn stranded(&self) -> Option<&Piece> {
        let placement = |piece, home| self.placements.find(self.placements.kind_of(piece), home);
        self.board
            .pieces
            .iter()
            .find(|it| it.home.is_some_and(|home| placement(it, home).is_none()))
    }

    fn bounded(&self) -> Space<A> {
        self.space.clone().with_bound(&self.placements)
    }
}

impl<A: Arrangement> Plan for Task<'_, A> {
    fn solve(&self, budget: &Budget) -> Answer {
        let (placements, start) = (&self.placements, self.start);
        if let Some(Piece { name, .. }) = self.stranded() {
            return Answer::impossible(format!("{name} could not get home on an empty board"));
        }
        let (is_goal, spell) = (|&at: &A| self.space.is_goal(at), |shifts| self.spell(shifts));
        if self.is_roomy() {
            let mut search = Search::new().budget(budget.clone());
            return Answer::spelt(&search.a_star(&self.bounded(), [start], is_goal), spell);
        }
        if placements.floor() > CAR_PARK.cells() {
            let mut search = Search::new().budget(budget.clone().max_states(STATES_FOR_A_STAR));
            let answer = Answer::spelt(&search.a_star(&self.bounded(), [start], is_goal), spell);
            if !matches!(answer.outcome, Outcome::GaveUp(it) if it.reason == Reason::States) {
                return answer;
            }
        }
        let folded = Folded::new(self.space.clone(), placements);
        let (starts, only_goal) = ([folded.fold(start)], self.space.only_goal(start));
        let may_restart = only_goal.is_none() && budget.state_limit().is_none();
        let share = if may_restart { STATES_ON_ONE_THREAD } else { u64::MAX };
        let mut search = Search::new().budget(budget.clone().max_states(share));
        let report = match only_goal {
            Some(goal) => search.bidirectional(&folded, starts, [goal]),
            None => search.bfs(&folded, starts, is_goal),
        };
        let (mut outcome, mut states) = (report.outcome(), report.states());
        let mut path = report.path().unwrap_or_default();
        drop(search);
        if may_restart && matches!(outcome, Outcome::GaveUp(it) if it.reason == Reason::States) {
            let route = census::shortest(&folded, starts, is_goal, budget);
            (outcome, path, states) = (route.outcome, route.path, route.states as usize);
        }
        Answer {
            moves: spell(folded.unfold(start, path.into_iter())),
            states,
            ..Answer::bare(outcome)
        }
    }

    fn ways(&self, length: u32, most: usize, budget: &Budget) -> Result<Ways, Reason> {
        let (space, mut search) = (self.bounded(), Search::new().budget(budget.clone()));
        let solutions = match space.only_goal(self.start).filter(|_| !self.is_roomy()) {
            Some(goal) => search.all_between(&space, [self.start], [goal]),
            None => search.all_of_length(&space, [self.start], |&at| space.is_goal(at), length),
        };
        Ok(Ways::default().with(&space, &solutions?, most, |shifts| self.spell(shifts)))
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Tally<Board>, CensusError> {
        let starts = match (scope.from_goals, self.stranded()) {
            (false, _) => vec![self.start],
            (true, Some(_)) => Vec::new(),
            (true, None) => {
                packing::goals(&self.space, &self.placements, self.start, census.limits())?
            }
        };
        let tally = census.two_way(&self.space, starts)?;
        Ok(tally.map(|far| self.placements.arrange(self.board, far.placements())))
    }

    fn wander(&self, distance: u32, dice: &mut Dice) -> Board {
        let end = wander(&self.space, self.start, distance, dice);
        self.placements.arrange(self.board, end.placements())
    }
}
