//! The methods that sliding blocks hand to the portfolio, for the smallest type of state that fits.

use fewest::census::{self, Census, Counts};
use fewest::{Budget, Outcome, Reason, Search, SearchResult, SymmetryReduced, Turn};

use super::arrangement::{Arrangement, Bits256, List};
use super::board::{Board, Piece};
use super::mirror::Mirrored;
use super::packing;
use super::placements::Placements;
use super::rules::CAR_PARK;
use super::space::{Shift, Space};
use crate::interface::Answer;
use crate::interface::{CensusError, Request, Scope, ShortestSolutions, random_walk};
use crate::rng::Rng;

/// A search that outgrows this starts again on all the threads, whose tables also stay in the cache.
const STATES_ON_ONE_THREAD: u64 = 1 << 19;
/// On a large board A* goes first, for this many states, since it finds a short solution at once.
const STATES_FOR_A_STAR: u64 = 1 << 14;

pub(super) trait Plan {
    fn solve(&self, request: &Request) -> Answer;

    fn shortest_solutions(
        &self,
        length: u32,
        most: usize,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Reason>;

    fn random_walk(&self, distance: u32, rng: &mut Rng) -> Board;

    fn census(&self, census: Census, scope: Scope) -> Result<Counts<Board>, CensusError>;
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

    fn a_star(&self, turn: &Turn<Shift>, states: u64) -> Outcome {
        let space = self.bounded();
        let mut search = Search::new().budget(turn.budget().max_states(states));
        let report = search.a_star(&space, [self.start], |&at| space.is_goal(at));
        turn.record(SearchResult::from(&report))
    }

    /// Breadth-first search with mirror images as one. It is bidirectional if there is only one goal.
    fn breadth_first(&self, turn: &Turn<Shift>, is_parallel: bool) -> Outcome {
        let reduced = SymmetryReduced(Mirrored::new(self.space.clone(), &self.placements));
        let (starts, is_goal) = ([self.start], |&at: &A| self.space.is_goal(at));
        let (outcome, path, states) = if is_parallel {
            let result = census::shortest(&reduced, starts, is_goal, &turn.budget());
            (result.outcome, result.path, result.states)
        } else {
            let share = if self.may_go_parallel(turn) { STATES_ON_ONE_THREAD } else { u64::MAX };
            let mut search = Search::new().budget(turn.budget().max_states(share));
            let report = match self.space.only_goal(self.start) {
                Some(goal) => search.bidirectional(&reduced, starts, [goal]),
                None => search.bfs(&reduced, starts, is_goal),
            };
            (report.outcome(), report.path().unwrap_or_default(), report.states() as u64)
        };
        turn.record(SearchResult::new(outcome, reduced.unfold(self.start, &path).moves, states))
    }

    /// The parallel search goes only forward, and where it stops depends on the number of threads.
    fn may_go_parallel(&self, turn: &Turn<Shift>) -> bool {
        self.space.only_goal(self.start).is_none() && turn.budget().state_limit().is_none()
    }
}

impl<A: Arrangement> Plan for Task<'_, A> {
    fn solve(&self, request: &Request) -> Answer {
        if let Some(Piece { name, .. }) = self.stranded() {
            return Answer::impossible(format!("{name} could not get home on an empty board"));
        }
        let is_large = self.placements.floor() > CAR_PARK.cells();
        let portfolio = if self.is_roomy() {
            request.portfolio().method(|turn| turn.is_first().then(|| self.a_star(turn, u64::MAX)))
        } else {
            request
                .portfolio()
                .method(|turn| {
                    (turn.is_first() && is_large).then(|| self.a_star(turn, STATES_FOR_A_STAR))
                })
                .method(|turn| turn.is_first().then(|| self.breadth_first(turn, false)))
                .method(|turn| self.may_go_parallel(turn).then(|| self.breadth_first(turn, true)))
        };
        portfolio.run().map_moves(|shifts| self.spell(shifts)).into()
    }

    fn shortest_solutions(
        &self,
        length: u32,
        most: usize,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Reason> {
        let (space, mut search) = (self.bounded(), Search::new().budget(budget.clone()));
        let solutions = match space.only_goal(self.start).filter(|_| !self.is_roomy()) {
            Some(goal) => search.all_between(&space, [self.start], [goal]),
            None => search.all_of_length(&space, [self.start], |&at| space.is_goal(at), length),
        };
        Ok(ShortestSolutions::default()
            .with(&space, &solutions?, most, |shifts| self.spell(shifts)))
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Counts<Board>, CensusError> {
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

    fn random_walk(&self, distance: u32, rng: &mut Rng) -> Board {
        let end = random_walk(&self.space, self.start, distance, rng);
        self.placements.arrange(self.board, end.placements())
    }
}
