//! The distance map of a model: the least cost from a start to each state, or from each to a goal.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use fewest::{Budget, DistanceMap, Reason, WeightedSearch};

use super::backward::{Purpose, Roots, root_keys};
use super::recent::Recent;
use super::space::Space;
use super::{Query, Solver};
use crate::compile::layout::{Key, Layout, with_key_width};
use crate::compile::program::{Context, Edge, Program};
use crate::error::Error;
use crate::model::builder::ModelBuilder;
use crate::model::expr::Expr;
use crate::model::instance::Instance;
use crate::model::interpreter::Interpreter;

/// The least cost of each state. See [`Solver::distances_from`] and [`Solver::distances_to_goals`].
pub struct Distances {
    map: Box<dyn KeyMap>,
    program: Arc<Program>,
    parameters: Vec<i64>,
    is_to_goals: bool,
    objectives: Arc<Recent<Program>>,
    /// This has no limits, since a look-up is no search.
    budget: Budget,
}

/// A map of keys, whatever their width.
trait KeyMap: Send + Sync {
    fn len(&self) -> usize;

    fn is_complete(&self) -> bool;

    fn cost(&self, layout: &Layout, state: &[i64]) -> Option<u32>;

    fn entries(&self) -> Box<dyn Iterator<Item = (&[u64], u32)> + '_>;

    /// The first state of the path of `state`, and the indices of its moves.
    fn path(&self, owner: &Distances, state: &[i64]) -> Option<(Vec<i64>, Vec<u32>)>;
}

impl Solver {
    /// The least cost of reaching each state from the start of `instance`. A limit on moves in
    /// `budget` leaves out the states that cost more. Any other limit that is reached is returned.
    ///
    /// # Errors
    /// If the instance does not fit the model, or a move cannot be evaluated.
    pub fn distances_from(
        &self,
        instance: &Instance,
        budget: &Budget,
    ) -> Result<Result<Distances, Reason>, Error> {
        let query = self.query(instance, budget)?;
        let roots = Roots::Start(&instance.start);
        with_key_width!(self.program.layout, map_distances(&query, &self.program, roots))
    }

    /// The least cost of reaching a goal from each state that can reach one, with limits as in
    /// [`distances_from`](Self::distances_from). The start of `instance` may be empty.
    ///
    /// # Errors
    /// If the instance does not fit the model, or the moves cannot be inverted.
    pub fn distances_to_goals(
        &self,
        instance: &Instance,
        budget: &Budget,
    ) -> Result<Result<Distances, Reason>, Error> {
        let query = self.goal_query(instance, budget)?;
        let backward = query.backward_from_goals(Purpose::DistanceMap)?;
        let roots = Roots::Goals(&backward.goals);
        with_key_width!(self.program.layout, map_distances(&query, &backward.program, roots))
    }
}

fn map_distances<const WORDS: usize>(
    query: &Query,
    program: &Program,
    roots: Roots,
) -> Result<Result<Distances, Reason>, Error> {
    let mut space = Space::<WORDS>::new(query);
    space.forward = program;
    let search = WeightedSearch::new().budget(space.watch(query.budget.clone()));
    let mut reservation = query.budget.reservation();
    let map = root_keys(query, roots, &mut reservation)
        .and_then(|keys| Ok(search.distances(&space, keys)?));
    Ok(space.check(map)?.map(|map| Distances {
        map: Box::new(map),
        program: Arc::clone(&query.solver.program),
        parameters: query.parameters.clone(),
        is_to_goals: matches!(roots, Roots::Goals(_)),
        objectives: Arc::clone(&query.solver.objectives),
        budget: Budget::new(),
    }))
}

impl Distances {
    /// The number of states.
    pub fn len(&self) -> usize {
        self.map.len()
    }

    /// Whether there are no states, which means that no state is a goal.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the limit on moves left out no state.
    pub fn is_complete(&self) -> bool {
        self.map.is_complete()
    }

    /// The cost of `state`, if it is in the map.
    ///
    /// # Errors
    /// If the state has too few values or too many.
    pub fn cost(&self, state: &[i64]) -> Result<Option<u32>, Error> {
        match self.program.model.check_state(state, "the state") {
            Ok(()) => Ok(self.map.cost(&self.program.layout, state)),
            Err(_) if state.len() == self.program.model.state_len() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// The moves of a cheapest path from the start to `state`, or from `state` to a goal. A path to a
    /// goal is the [first](Solver::first_solution) such, up to any move that costs nothing.
    ///
    /// # Errors
    /// If the state does not fit the model.
    pub fn moves(&self, state: &[i64]) -> Result<Option<Vec<Cow<'_, str>>>, Error> {
        let model = &self.program.model;
        model.check_state(state, "the state")?;
        let Some((start, moves)) = self.map.path(self, state) else { return Ok(None) };
        Ok(Some(if model.has_shared_names {
            self.interpreter()
                .replay(&start, &moves)?
                .into_iter()
                .map(|step| step.name.into())
                .collect()
        } else {
            moves.into_iter().map(|index| Cow::from(&model.moves[index as usize].name)).collect()
        }))
    }

    /// Each state with its cost, in the order that the search first met them.
    pub fn iter(&self) -> impl Iterator<Item = (Vec<i64>, u32)> {
        self.map.entries().map(|(key, cost)| (self.program.layout.unpack(key), cost))
    }

    /// The least value that `expr` has in any of the states, and the cheapest state in which it has it.
    /// An expression is compiled once for all the maps of a solver.
    ///
    /// # Errors
    /// If the expression does not fit the model, or cannot be evaluated in some state.
    pub fn minimum(&self, expr: &Expr) -> Result<Option<(i64, Vec<i64>)>, Error> {
        self.extreme(expr, 1)
    }

    /// The same for the greatest value.
    ///
    /// # Errors
    /// As for [`minimum`](Self::minimum).
    pub fn maximum(&self, expr: &Expr) -> Result<Option<(i64, Vec<i64>)>, Error> {
        self.extreme(expr, -1)
    }

    /// The value of `expr` that is least when it is multiplied by `sign`, and its cheapest state.
    fn extreme(&self, expr: &Expr, sign: i64) -> Result<Option<(i64, Vec<i64>)>, Error> {
        let is_same =
            |it: &Program| it.model.heuristic.as_ref().map(Expr::identity) == Some(expr.identity());
        let objective = self.objectives.find_or_make(is_same, || self.objective_program(expr))?;
        // Compiling pays if the searches have been large enough to compile the moves.
        if self.program.is_compiled() {
            objective.compile(&self.budget);
        }
        let mut best = None;
        for (key, cost) in self.map.entries() {
            let value = objective.objective(key, self.context())?;
            if best.is_none_or(|(least, _)| (sign * value, cost) < least) {
                best = Some(((sign * value, cost), key));
            }
        }
        Ok(best.map(|((value, _), key)| (sign * value, self.program.layout.unpack(key))))
    }

    /// A program that has no moves, and `expr` in the place of a heuristic.
    fn objective_program(&self, expr: &Expr) -> Result<Program, Error> {
        self.program.model.check_lone_expression(expr)?;
        let mut model = ModelBuilder::with_symbols_of(&self.program.model);
        model.heuristic(expr);
        Program::new(Arc::new(model.build()?))
    }

    fn interpreter(&self) -> Interpreter<'_> {
        Interpreter { model: &self.program.model, parameters: &self.parameters }
    }

    fn context(&self) -> Context<'_> {
        Context { parameters: &self.parameters, budget: &self.budget }
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl<const WORDS: usize> KeyMap for DistanceMap<Key<WORDS>> {
    fn len(&self) -> usize {
        self.len()
    }

    fn is_complete(&self) -> bool {
        self.is_complete()
    }

    fn cost(&self, layout: &Layout, state: &[i64]) -> Option<u32> {
        self.cost(&layout.pack(state))
    }

    fn entries(&self) -> Box<dyn Iterator<Item = (&[u64], u32)> + '_> {
        Box::new(self.iter().map(|(key, cost)| (&key[..], cost)))
    }

    fn path(&self, owner: &Distances, state: &[i64]) -> Option<(Vec<i64>, Vec<u32>)> {
        let (program, context) = (&owner.program, owner.context());
        let key = program.layout.pack(state);
        if !owner.is_to_goals {
            let path = self.path(&key)?;
            return Some((program.layout.unpack(&path[0]), program.moves_along(&path, context)));
        }
        let (mut moves, last) = first_moves_toward_goal(self, key, program, context)?;
        let mut rest = self.path(&last)?;
        rest.reverse();
        moves.extend(program.moves_along(&rest, context));
        Some((state.to_vec(), moves))
    }
}

/// The moves from `key` that are each the first on a cheapest path to a goal, and the key that they
/// lead to. They stop short of a free move, since such moves could go round in a circle.
fn first_moves_toward_goal<const WORDS: usize>(
    map: &DistanceMap<Key<WORDS>>,
    mut key: Key<WORDS>,
    program: &Program,
    context: Context,
) -> Option<(Vec<u32>, Key<WORDS>)> {
    let mut moves = Vec::new();
    let mut cost_left = map.cost(&key)?;
    while cost_left > 0 {
        let mut first = None;
        let visit = |edge: Edge, next| {
            let is_on_path =
                || edge.cost <= cost_left && map.cost(&next) == Some(cost_left - edge.cost);
            if first.is_none() && next != key && is_on_path() {
                first = Some((edge, next));
            }
        };
        program.successors(&key, context, visit).ok()?;
        let Some((edge, next)) = first.filter(|(edge, _)| edge.cost > 0) else { break };
        cost_left -= edge.cost;
        key = next;
        moves.push(edge.index);
    }
    Some((moves, key))
}
