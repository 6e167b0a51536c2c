//! The searches of a tray with several holes. Bidirectional search takes turns with a heuristic
//! search and, if any solution will do, with a beam search.

use fewest::census::{Census, Counts};
use fewest::{Budget, Outcome, Reason, Search, SearchResult, Turn, with_heuristic};

use super::space::{Roll, State, TraySpace, words_for};
use crate::families::cubes::goals::Goals;
use crate::families::cubes::heuristic::RollsNeeded;
use crate::families::cubes::layout::Layout;
use crate::families::cubes::tray::MAX_WORDS;
use crate::interface::{
    self, Answer, CensusError, CountRequest, Request, Scope, ShortestSolutions, Solver,
    moves_to_nearest,
};
use crate::rng::Rng;

/// The number of states that a method may expand in its first turn.
const FIRST_SHARE: u64 = 1 << 17;
const MAX_GOALS: usize = 1 << 22;

/// Prepares to search `layout`. If an invariant shows that there is no solution, the error explains why.
pub(in crate::families::cubes) fn prepare(layout: &Layout) -> Result<Box<dyn Solver + '_>, String> {
    let (floor, classes) = (layout.floor(), layout.classes_for_goal());
    let goals = Goals::with_several_holes(layout, &floor, &classes)?;
    Ok(if words_for(&floor, &classes) <= 2 {
        Box::new(PackedSearch::<2>::new(layout, TraySpace::new(floor, classes), goals))
    } else {
        Box::new(PackedSearch::<MAX_WORDS>::new(layout, TraySpace::new(floor, classes), goals))
    })
}

/// A layout that is ready to be searched, with states of `WORDS` words.
struct PackedSearch<'a, const WORDS: usize> {
    layout: &'a Layout,
    space: TraySpace<WORDS>,
    start: State<WORDS>,
    goals: Goals,
    rolls_needed: RollsNeeded,
}

impl<'a, const WORDS: usize> PackedSearch<'a, WORDS> {
    fn new(layout: &'a Layout, space: TraySpace<WORDS>, goals: Goals) -> Self {
        let rolls_needed = RollsNeeded::new(&space.floor, &space.classes, &goals);
        Self { layout, start: space.state_of(layout), space, goals, rolls_needed }
    }

    /// The sum of the rolls that each cube would need alone. It is 0 at the goals, and only there.
    fn estimate(&self, state: &State<WORDS>) -> u32 {
        let rolls = |cell| Some(self.rolls_needed.of(cell, self.space.class_at(state, cell)?));
        (0..self.space.floor.cells.len()).filter_map(rolls).sum()
    }

    fn is_goal(&self, state: &State<WORDS>) -> bool {
        self.estimate(state) == 0
    }

    fn goal_states(&self, most: usize) -> Option<Vec<State<WORDS>>> {
        self.goals.list(most.min(MAX_GOALS), |cubes| self.space.state(cubes))
    }

    fn format_moves(&self, moves: Vec<Roll>) -> Vec<String> {
        let name = |(from, direction): Roll| {
            self.layout.full_move_name(self.space.floor.cells[from], direction)
        };
        moves.into_iter().map(name).collect()
    }

    fn bidirectional(&self, turn: &Turn<Roll>) -> Option<Outcome> {
        let share = turn.share(FIRST_SHARE);
        let goals = self.goal_states(share as usize / 4)?;
        let mut search = Search::new().budget(turn.budget().max_states(share));
        Some(turn.record(SearchResult::from(&search.bidirectional(
            &self.space,
            [self.start],
            goals,
        ))))
    }

    fn bfida_star(&self, turn: &Turn<Roll>) -> Outcome {
        let guided = with_heuristic(&self.space, |at| self.estimate(at));
        let mut search = Search::new().budget(turn.budget().max_states(turn.share(FIRST_SHARE)));
        turn.record(SearchResult::from(
            &search.bfida_star(&guided, [self.start], |at| self.is_goal(at)),
        ))
    }

    fn beam(&self, turn: &Turn<Roll>) -> Outcome {
        let share = turn.share(FIRST_SHARE);
        let mut search = Search::new().budget(turn.budget().max_states(share));
        let (width, cost) = (share as usize / 256, |at: &_| self.estimate(at));
        let report = search.beam(&self.space, [self.start], |at| self.is_goal(at), width, cost);
        turn.record(SearchResult::from(&report))
    }
}

impl<const WORDS: usize> Solver for PackedSearch<'_, WORDS> {
    fn solve(&self, request: &Request) -> Answer {
        let portfolio = request
            .portfolio()
            .at_least(self.estimate(&self.start))
            .method(|turn| self.bidirectional(turn))
            .method(|turn| Some(self.bfida_star(turn)))
            .method(|turn| request.any.then(|| self.beam(turn)));
        portfolio.run().map_moves(|moves| self.format_moves(moves)).into()
    }

    fn moves_toward_goal(&self, budget: &Budget) -> Vec<String> {
        let distance = |state: &_| self.estimate(state);
        self.format_moves(moves_to_nearest(&self.space, &self.start, distance, budget))
    }

    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason> {
        let guided = &with_heuristic(&self.space, |at| self.estimate(at));
        let mut search = Search::new().budget(request.budget.clone());
        let is_heuristic_weak = 2 * self.estimate(&self.start) <= request.length;
        // Listing the goals must not cost more than searching without them.
        let most_goals = 1 << request.length.min(22);
        let solutions = match is_heuristic_weak.then(|| self.goal_states(most_goals)).flatten() {
            Some(goals) => search.all_between(guided, [self.start], goals),
            None => {
                search.all_of_length(guided, [self.start], |at| self.is_goal(at), request.length)
            }
        };
        let vacated = |_: &_, (from, _): Roll| vec![self.space.floor.cells[from]];
        ShortestSolutions::default().with(
            guided,
            &solutions?,
            request,
            |it| self.format_moves(it),
            vacated,
        )
    }
}

/// Counts the positions at each distance from the start, or from the goal.
pub(in crate::families::cubes) fn census(
    layout: &Layout,
    census: Census,
    scope: Scope,
) -> Result<Counts<Layout>, CensusError> {
    let (floor, classes) = (layout.floor(), layout.classes());
    if words_for(&floor, &classes) <= 2 {
        census_in::<2>(layout, &TraySpace::new(floor, classes), census, scope)
    } else {
        census_in::<MAX_WORDS>(layout, &TraySpace::new(floor, classes), census, scope)
    }
}

fn census_in<const WORDS: usize>(
    layout: &Layout,
    space: &TraySpace<WORDS>,
    census: Census,
    scope: Scope,
) -> Result<Counts<Layout>, CensusError> {
    let starts = if scope.from_goals {
        Goals::list_for_census(layout, &space.floor, &space.classes, census.limits(), |cubes| {
            space.state(cubes)
        })?
    } else {
        vec![space.state_of(layout)]
    };
    Ok(census.two_way(space, starts)?.map(|state| space.layout(&state, layout)))
}

/// A layout that is likely to be `distance` or more from `layout`.
pub(in crate::families::cubes) fn random_walk(
    layout: &Layout,
    distance: u32,
    rng: &mut Rng,
    budget: &Budget,
) -> Layout {
    let space = TraySpace::<MAX_WORDS>::new(layout.floor(), layout.classes());
    space.layout(
        &interface::random_walk(&space, space.state_of(layout), distance, rng, budget),
        layout,
    )
}
