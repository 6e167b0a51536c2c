//! One position of a puzzle from a definition file.

use std::fmt;

use fewest::census::{Census, Counts};
use fewest::{Budget, HeuristicCache, Outcome, Reason};
use fewest_model::{Instance, Metric, Model, Step};

use super::{Defined, dead_ends};
use crate::interface::{
    Answer, Cell, CensusError, CountRequest, Game, Picture, Playable, Position, Reading, Request,
    Scope, ShortestSolutions, Table,
};
use crate::rng::Rng;
use crate::text::quoted;

/// Where moves have costs, a random walk aims at least this far. Even a cost of 0 may need a walk,
/// along free moves or to another goal.
const MIN_DISTANCE_WITH_COSTS: u32 = 4;

/// An instance of a definition's model, whose start is the position.
#[derive(Clone)]
pub(super) struct DefinedPosition {
    defined: &'static Defined,
    instance: Instance,
    /// For a twisty puzzle that began at its goal, the moves since then, which it is written as.
    scramble: Option<Vec<String>>,
}

impl DefinedPosition {
    pub fn new(defined: &'static Defined, instance: Instance) -> Self {
        Self { defined, instance, scramble: None }
    }

    pub fn at_goal(defined: &'static Defined, state: Vec<i64>) -> Self {
        Self {
            defined,
            instance: Instance::new(state),
            scramble: defined.definition.metric().map(|_| Vec::new()),
        }
    }

    fn model(&self) -> &'static Model {
        self.defined.definition.model()
    }

    fn steps(&self) -> Vec<Step> {
        self.model().legal_moves(&self.instance).unwrap_or_default()
    }

    fn move_to(&mut self, state: Vec<i64>) {
        self.instance = std::mem::take(&mut self.instance).with_start(state);
    }

    fn make(&mut self, step: Step) {
        self.move_to(step.state);
        if let Some(scramble) = &mut self.scramble {
            scramble.push(step.name);
        }
    }

    /// Makes random moves of a twisty puzzle, never two that one move could replace.
    fn twist_randomly(&mut self, moves: u32, rng: &mut Rng, budget: &Budget) {
        let mut near_previous = Vec::new();
        for _ in 0..moves {
            let mut steps = self.steps();
            let mut near = vec![self.instance.start().to_vec()];
            near.extend(steps.iter().map(|step| step.state.clone()));
            steps.retain(|step| !near_previous.contains(&step.state));
            if steps.is_empty() || budget.check().is_err() {
                return;
            }
            self.make(steps.swap_remove(rng.below(steps.len())));
            near_previous = near;
        }
    }
}

fn names(steps: Vec<Step>) -> Vec<String> {
    steps.into_iter().map(|step| step.name).collect()
}

impl fmt::Display for DefinedPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.scramble {
            Some(scramble) if !scramble.is_empty() => writeln!(f, "{}", scramble.join(" ")),
            _ => f.write_str(&self.defined.definition.write_position(&self.instance)),
        }
    }
}

impl Game for DefinedPosition {
    fn split(&self, text: &str) -> Vec<String> {
        self.defined.definition.split_moves(text)
    }

    fn play(&mut self, name: &str) -> Result<(), String> {
        const LISTED: usize = 20;
        let mut steps =
            self.model().legal_moves(&self.instance).map_err(|error| error.to_string())?;
        if let Some(index) = steps.iter().position(|step| step.name == name) {
            self.make(steps.swap_remove(index));
            return Ok(());
        } else if steps.is_empty() {
            return Err("there is no legal move".into());
        }
        let more = if steps.len() > LISTED { ", …" } else { "" };
        steps.truncate(LISTED);
        Err(format!(
            "{} is not among the legal moves, which are {}{more}",
            quoted(name),
            names(steps).join(", ")
        ))
    }

    fn is_solved(&self) -> bool {
        self.model().is_goal(&self.instance) == Ok(true)
    }

    fn picture(&self) -> Picture {
        let rows = self.defined.definition.rows(self.instance.start());
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let cells = |mut labels: Vec<String>| {
            labels.resize(width, String::new());
            labels.into_iter().map(|label| Cell { label, tint: None }).collect()
        };
        Picture { rows: rows.into_iter().map(cells).collect() }
    }
}

impl Playable for DefinedPosition {
    fn legal_moves(&self) -> Vec<String> {
        names(self.steps())
    }

    fn reading(&self) -> Reading {
        let metric = match self.defined.definition.metric() {
            Some(Metric::QuarterTurn) => "quarter-turn",
            Some(_) => "half-turn",
            None if self.has_costs() => "cost",
            None => "move",
        };
        Reading::new(&self.defined.name, metric, "as defined")
    }

    fn solve(&self, request: &Request, _: &HeuristicCache) -> Answer {
        match self.defined.solver.solve(&self.instance, &request.budget) {
            Ok(found) => Answer {
                cost: found.cost(),
                states: found.states as usize,
                explanation: found.explanation.map(Box::from),
                moves: names(found.steps),
                ..Answer::without_moves(found.outcome)
            },
            Err(error) => Answer {
                error: Some(error.to_string().into()),
                ..Answer::without_moves(Outcome::gave_up(Reason::Interrupted, 0))
            },
        }
    }

    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason> {
        let all = self.defined.solver.all_solutions(&self.instance, request.most, &request.budget);
        let all = all.map_err(|_| Reason::Interrupted)??;
        let count = all.count.and_then(|count| count.parse().ok());
        let lines = all.listed.into_iter().map(names).collect();
        Ok(ShortestSolutions::new(count, lines, all.listing_gave_up))
    }

    fn walk_randomly(&mut self, distance: u32, rng: &mut Rng, budget: &Budget) {
        // A walk usually ends nearer than its length, and costs may make it end much farther.
        let (least, distance) = if self.has_costs() {
            (0, distance.max(MIN_DISTANCE_WITH_COSTS))
        } else {
            (distance, distance)
        };
        let most = distance + rng.below(2 * distance as usize + 1) as u32;
        let moves = least + rng.below((most - least) as usize + 1) as u32;
        if self.defined.definition.metric().is_some() {
            self.twist_randomly(moves, rng, budget);
        } else if let Ok(state) =
            self.defined.solver.random_walk(&self.instance, moves, |it| rng.below(it))
        {
            self.move_to(state);
        }
    }

    /// The moves of a twisty puzzle come with their inverses.
    fn is_reversible(&self) -> bool {
        self.defined.definition.metric().is_some()
    }

    fn canonical_form(&self) -> String {
        self.defined.definition.write_position(&self.instance)
    }

    fn count_dead_ends(&self, budget: &Budget) -> Result<u64, Reason> {
        dead_ends::count(self.model(), &self.instance, budget)
    }

    fn has_costs(&self) -> bool {
        self.model().has_costs()
    }

    /// The method that finds a solution depends on which tables earlier positions have paid for.
    fn has_repeatable_solutions(&self) -> bool {
        false
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Counts<Position>, CensusError> {
        let solver = &self.defined.solver;
        let counts = if scope.from_goals {
            solver.census_to_goals(&self.instance, census)
        } else {
            solver.census_from(&self.instance, census)
        };
        let counts = counts.map_err(|error| match error {
            fewest_model::CensusError::Failed(error) => CensusError::Failed(error),
            other => CensusError::Definition(other.to_string()),
        })?;
        Ok(counts.map(|state| {
            Position::new(Self::new(self.defined, self.instance.clone().with_start(state)))
        }))
    }

    fn tables(&self) -> Vec<Table> {
        let tables = self.defined.solver.tables(&self.instance, &Budget::new()).unwrap_or_default();
        let table = |it: fewest_model::Table| {
            Table::new(it.name().into(), it.entries(), move |budget| it.build(budget))
        };
        tables.into_iter().map(table).collect()
    }
}
