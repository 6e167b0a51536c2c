//! The choice of a state's form, and of a search.

use fewest::{Budget, Reason, Search};

use super::MAX_PIECES;
use super::arrangement::{Arrangement, Placement};
use super::board::Board;
use super::mirror::Folded;
use super::placements::Placements;
use super::space::{Shift, Space};
use crate::Answer;
use crate::dice::Dice;
use crate::puzzle::{Ways, wander};

pub(super) trait Plan {
    fn solve(&self, budget: &Budget) -> Answer;

    fn ways(&self, length: u32, most: usize, budget: &Budget) -> Result<Ways, Reason>;

    fn wander(&self, distance: u32, dice: &mut Dice) -> Board;
}

pub(super) fn plan(board: &Board) -> Box<dyn Plan + '_> {
    let placements = Placements::new(board);
    match (placements.floor(), placements.all.len(), board.pieces.len()) {
        (..=64, ..=64, _) => Box::new(Task::<u64>::new(board, placements)),
        (..=64, ..=128, _) => Box::new(Task::<u128>::new(board, placements)),
        (_, _, ..=16) => Box::new(Task::<[Placement; 16]>::new(board, placements)),
        _ => Box::new(Task::<[Placement; MAX_PIECES]>::new(board, placements)),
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

    fn bounded(&self) -> Space<A> {
        self.space.clone().with_bound(&self.placements)
    }
}

impl<A: Arrangement> Plan for Task<'_, A> {
    fn solve(&self, budget: &Budget) -> Answer {
        let (placements, start) = (&self.placements, self.start);
        for piece in &self.board.pieces {
            if piece.home.is_some_and(|it| placements.find(placements.kind_of(piece), it).is_none())
            {
                let name = piece.name;
                return Answer::impossible(format!("{name} could not get home on an empty board"));
            }
        }
        let (is_goal, spell) = (|&at: &A| self.space.is_goal(at), |shifts| self.spell(shifts));
        if self.is_roomy() {
            let mut search = Search::new().budget(budget.clone());
            return Answer::spelt(&search.a_star(&self.bounded(), [start], is_goal), spell);
        }
        let folded = Folded::new(self.space.clone(), placements);
        let (mut search, starts) = (Search::new().budget(budget.clone()), [folded.fold(start)]);
        let report = match self.space.only_goal(start) {
            Some(goal) => search.bidirectional(&folded, starts, [goal]),
            None => search.bfs(&folded, starts, is_goal),
        };
        let path = report.solution().map(|solution| solution.states).unwrap_or_default();
        let moves = spell(folded.unfold(start, path.into_iter()));
        Answer { moves, states: report.states(), ..Answer::bare(report.outcome()) }
    }

    fn ways(&self, length: u32, most: usize, budget: &Budget) -> Result<Ways, Reason> {
        let (space, mut search) = (self.bounded(), Search::new().budget(budget.clone()));
        let solutions = match space.only_goal(self.start).filter(|_| !self.is_roomy()) {
            Some(goal) => search.all_between(&space, [self.start], [goal]),
            None => search.all_of_length(&space, [self.start], |&at| space.is_goal(at), length),
        };
        Ok(Ways::default().with(&space, &solutions?, most, |shifts| self.spell(shifts)))
    }

    fn wander(&self, distance: u32, dice: &mut Dice) -> Board {
        let end = wander(&self.space, self.start, distance, dice);
        self.placements.arrange(self.board, end.placements())
    }
}
