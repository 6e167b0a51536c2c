//! A definition file as a family of puzzles.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use fewest::PdbCache;
use fewest_model::{Definition, Error, Format, Instance, Metric, MoveChoice, Solver};

use super::Defined;
use super::position::DefinedPosition;
use crate::interface::{Family, FamilyDescription, Position, Positions, Setting, Settings};
use crate::rng::Rng;
use crate::text::{InputError, Lines};

/// The metric has been applied in reading the definition, so this only lets the setting be given.
const SETTINGS: &[Setting] =
    &[Setting::new("metric", "NAME", "half-turn or quarter-turn", |name| {
        name.parse::<Metric>().map(drop).map_err(|error| error.to_string())
    })];

/// A function that is told what a solver finds out.
type Observer = Arc<dyn Fn(&str) + Send + Sync>;

/// How to read a definition file, and how to solve its positions.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct DefinitionOptions {
    /// For a twisty puzzle, the moves to use, such as `U,R,F2`.
    pub moves: Option<String>,
    /// For a twisty puzzle, `half-turn` or `quarter-turn`.
    pub metric: Option<String>,
    /// The names of the analyses to turn off.
    pub without: Vec<String>,
    /// Where large pattern databases are kept from one run to the next.
    pub cache: Option<PdbCache>,
    /// A function that is called with a sentence for each thing that is found out.
    pub explain: Option<Observer>,
}

/// The family's side of a definition. Its positions refer to the definition, so that is never freed.
struct DefinedFamily(&'static Defined);

impl Family {
    /// Whether a path ends in `.psvn`, `.tws` or `.json`, as that of a definition file does.
    pub fn is_definition(path: &Path) -> bool {
        Format::of_path(path).is_some()
    }

    /// The puzzle that a definition file describes. `path` gives its name and its format, and `source`
    /// its contents. It stays in memory until the program ends.
    ///
    /// # Errors
    /// If the file cannot be read, with its line and the cause, or if the options do not fit it.
    pub fn define(
        path: &Path,
        source: impl Read,
        options: &DefinitionOptions,
    ) -> Result<Self, Error> {
        let unknown =
            || Error::Invalid("the name of a definition ends in .psvn, .tws or .json".into());
        let mut choice = MoveChoice::default();
        choice.moves.clone_from(&options.moves);
        choice.metric = options.metric.as_deref().map(str::parse).transpose()?;
        let definition =
            Definition::read(Format::of_path(path).ok_or_else(unknown)?, source, &choice)?;
        let mut solver = Solver::new(definition.shared_model())?;
        for name in &options.without {
            solver = solver.without(name.parse()?);
        }
        if let Some(cache) = options.cache.clone() {
            solver = solver.cache(cache);
        }
        if let Some(explain) = options.explain.clone() {
            solver = solver.explain(move |sentence| explain(sentence));
        }
        let name =
            path.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, "?");
        let disabled = options.without.iter().flat_map(|name| ["-", name]).collect();
        let defined = Box::leak(Box::new(Defined { name, definition, solver, disabled }));
        Ok(Self(Box::leak(Box::new(DefinedFamily(defined)))))
    }
}

impl FamilyDescription for DefinedFamily {
    fn name(&self) -> &'static str {
        &self.0.name
    }

    fn identity(&self) -> String {
        format!("definition-{:032x}{}", self.0.definition.fingerprint(), self.0.disabled)
    }

    fn warnings(&self) -> Vec<String> {
        self.0.definition.warnings().iter().map(Error::to_string).collect()
    }

    fn why_no_goal(&self) -> Option<String> {
        self.goal_state(&mut Rng::new(0, 0)).err().map(|error| error.to_string())
    }

    fn settings(&self) -> &'static [Setting] {
        SETTINGS
    }

    fn read<'a>(&self, lines: Lines<'a>, _: &Settings) -> Positions<'a> {
        let defined = self.0;
        let mut instances = defined.definition.positions(lines.into_source());
        Box::new(std::iter::from_fn(move || {
            let position =
                instances.next()?.map(|it| Position::new(DefinedPosition::new(defined, it)));
            Some(
                position
                    .map(|it| it.with_warnings(instances.take_warning().map(input_error)))
                    .map_err(input_error),
            )
        }))
    }

    /// A goal whose values are shuffled among neighbouring variables of one domain. Half of the time,
    /// one variable is then given a random value.
    fn random(&self, rng: &mut Rng, _: &Settings) -> Position {
        let domains = self.0.definition.model().domains();
        let mut state =
            self.goal_state(rng).unwrap_or_else(|_| domains.iter().map(|it| *it.start()).collect());
        let mut rest = &mut state[..];
        for alike in domains.chunk_by(|a, b| a == b) {
            rng.shuffle(
                rest.split_off_mut(..alike.len()).expect("a state has a value for each domain"),
            );
        }
        if rng.below(2) == 0 {
            let place = rng.below(state.len());
            let (min, max) = domains[place].clone().into_inner();
            state[place] =
                min.saturating_add_unsigned(rng.below(max.abs_diff(min) as usize + 1) as u64);
        }
        Position::new(DefinedPosition::new(self.0, Instance::new(state)))
    }

    fn scramble_start(&self, rng: &mut Rng, _: &Settings) -> Option<Position> {
        Some(Position::new(DefinedPosition::at_goal(self.0, self.goal_state(rng).ok()?)))
    }
}

impl DefinedFamily {
    fn goal_state(&self, rng: &mut Rng) -> Result<Vec<i64>, Error> {
        self.0.solver.goal_state(&Instance::default(), |count| rng.below(count))
    }
}

fn input_error(error: Error) -> InputError {
    match error {
        Error::Syntax { line, cause } => InputError::new(line as u64, cause),
        other => InputError::new(1, other.to_string()),
    }
}
