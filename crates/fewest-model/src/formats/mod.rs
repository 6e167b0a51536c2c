//! The files that describe a puzzle: PSVN, twsearch's `.tws`, KPuzzle JSON and saved models. Each
//! gives a model, and a notation for its positions and moves.

mod positions;
mod psvn;
mod saved;
mod text;
mod twisty;

use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

pub use positions::Positions;

use crate::error::{Error, quoted};
use crate::model::instance::Instance;
use crate::model::{Model, Role, Symbol};
use twisty::Twisty;

/// The kinds of file that a [`Definition`] is read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The rules of the PSVN toolkit.
    Psvn,
    /// A definition for twsearch.
    Tws,
    /// A KPuzzle of cubing.js, or a model that was saved by [`Model::to_json`].
    Json,
}

impl Format {
    /// The format that a path's extension stands for, in either case.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "psvn" => Some(Self::Psvn),
            "tws" => Some(Self::Tws),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

/// What counts as one move of a twisty puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Any power of a move.
    #[default]
    HalfTurn,
    /// Only a move and its inverse.
    QuarterTurn,
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "half-turn" | "htm" => Ok(Self::HalfTurn),
            "quarter-turn" | "qtm" => Ok(Self::QuarterTurn),
            _ => Err(Error::Invalid(format!(
                "{} is no metric; they are half-turn and quarter-turn",
                quoted(name)
            ))),
        }
    }
}

/// The moves of a twisty puzzle that are searched, which its file does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveChoice {
    /// Moves such as `U,R,F2`, whose powers are the only ones to use. By default they are all the
    /// moves but the rotations.
    pub moves: Option<String>,
    /// By default this is the half-turn metric.
    pub metric: Option<Metric>,
}

/// A model, with the notation in which its positions and moves are written.
///
/// ```
/// use fewest_model::{Budget, Definition, Format, MoveChoice, Solver};
///
/// let rules = "3  3 3 3
///     A B - => B A -  LABEL left
///     - A B => - B A  LABEL right
///     GOAL 0 1 2";
/// let definition = Definition::read(Format::Psvn, rules.as_bytes(), &MoveChoice::default())?;
/// let solver = Solver::new(definition.shared_model())?;
/// let answer = solver.solve(&definition.position("2 0 1")?, &Budget::new())?;
/// assert_eq!(answer.moves(), ["left", "right"]);
/// # Ok::<(), fewest_model::Error>(())
/// ```
#[derive(Debug)]
pub struct Definition {
    model: Arc<Model>,
    notation: Notation,
    warnings: Vec<Error>,
}

/// How positions are written.
#[derive(Debug)]
enum Notation {
    /// As the value of each variable.
    Psvn(psvn::Domains),
    /// As a scramble.
    Twisty(Box<Twisty>),
    /// As a JSON object.
    Saved,
}

impl From<Model> for Definition {
    fn from(model: Model) -> Self {
        Self { model: Arc::new(model), notation: Notation::Saved, warnings: Vec::new() }
    }
}

impl Definition {
    /// Reads a definition of at most 64 MiB, in UTF-8 or in UTF-16 with a byte order mark.
    ///
    /// # Errors
    /// If the file cannot be read, with the line and the cause, or if `choice` does not fit it.
    pub fn read(format: Format, source: impl Read, choice: &MoveChoice) -> Result<Self, Error> {
        let text = text::read_whole(source)?;
        let puzzle = match format {
            Format::Tws => twisty::read_tws(&text)?,
            Format::Json if !saved::is_saved_model(&text)? => twisty::read_kpuzzle(&text)?,
            _ if *choice != MoveChoice::default() => {
                return Err(Error::Invalid(
                    "only a .tws file or a KPuzzle has moves and a metric to choose".into(),
                ));
            }
            Format::Json => return Ok(Model::from_json(&text)?.into()),
            Format::Psvn => {
                let (model, domains, warnings) = psvn::read(&text)?;
                return Ok(Self {
                    model: Arc::new(model),
                    notation: Notation::Psvn(domains),
                    warnings,
                });
            }
        };
        let (model, twisty) = puzzle.into_model(choice)?;
        Ok(Self {
            model: Arc::new(model),
            notation: Notation::Twisty(Box::new(twisty)),
            warnings: Vec::new(),
        })
    }

    /// Places where the file is valid, but probably does not say what was meant.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The model that it describes.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The same, for a [`Solver`](crate::Solver) to keep.
    pub fn shared_model(&self) -> Arc<Model> {
        Arc::clone(&self.model)
    }

    /// A hash of the model, which tells it from any other.
    pub fn fingerprint(&self) -> u128 {
        xxhash_rust::xxh3::xxh3_128(self.model.to_json().as_bytes())
    }

    /// The metric, if this is a twisty puzzle.
    pub fn metric(&self) -> Option<Metric> {
        if let Notation::Twisty(twisty) = &self.notation { Some(twisty.metric) } else { None }
    }

    /// Reads one position: a scramble, the values of a PSVN state, or a JSON object for a saved model.
    ///
    /// # Errors
    /// If `text` is no such position.
    pub fn position(&self, text: &str) -> Result<Instance, Error> {
        let instance = match &self.notation {
            Notation::Psvn(domains) => Instance::new(domains.read_state(text)?),
            Notation::Twisty(twisty) => Instance::new(twisty.scramble(text)?),
            Notation::Saved => saved::read_instance(&self.model, text)?,
        };
        self.model.bind(&instance)?;
        Ok(instance)
    }

    /// The positions of a file that has one on each line, or of one of twsearch's scramble files. Each
    /// is read when it is asked for, and they end after the first error.
    pub fn positions<Source: Read>(&self, source: Source) -> Positions<'_, Source> {
        Positions::new(self, source)
    }

    /// A position as lines that [`positions`](Self::positions) reads back.
    ///
    /// # Panics
    /// If the instance does not fit the model.
    pub fn write_position(&self, instance: &Instance) -> String {
        match &self.notation {
            Notation::Psvn(domains) => domains.names(&instance.start).join(" ") + "\n",
            Notation::Twisty(twisty) => twisty.write_state(&instance.start),
            Notation::Saved => saved::write_instance(&self.model, instance) + "\n",
        }
    }

    /// A state as rows of labels, for a person to look at.
    ///
    /// # Panics
    /// If the state does not fit the model.
    pub fn rows(&self, state: &[i64]) -> Vec<Vec<String>> {
        match &self.notation {
            Notation::Psvn(domains) => vec![domains.names(state)],
            Notation::Twisty(twisty) => twisty.rows(state),
            Notation::Saved => {
                let row = |symbol: &Symbol| {
                    let values = state[symbol.offset..][..symbol.len].iter().map(i64::to_string);
                    std::iter::once(symbol.name.clone()).chain(values).collect()
                };
                self.model.symbols_with(Role::Variable).map(row).collect()
            }
        }
    }

    /// Cuts what a person typed into moves, each spelt as [`Step::name`](crate::Step::name) is. A
    /// word that is no move stays as it is.
    pub fn split_moves(&self, text: &str) -> Vec<String> {
        if let Notation::Twisty(twisty) = &self.notation {
            return twisty.split_moves(text);
        }
        let ignores_case = matches!(self.notation, Notation::Psvn(_));
        let is_same = |a: &&str, b: &&str| a == b || (ignores_case && a.eq_ignore_ascii_case(b));
        let names: Vec<(_, Vec<_>)> =
            self.model.moves.iter().map(|it| (&it.name, text::words(&it.name).collect())).collect();
        let words: Vec<_> = text::words(text).collect();
        let (mut rest, mut moves) = (&words[..], Vec::new());
        while let Some(first) = rest.first() {
            // A name may have several words, and its last may be followed by a number such as `/2`.
            let spelling = |(name, own): &(&String, Vec<&str>)| {
                let (last, earlier) = rest.get(..own.len())?.split_last()?;
                let (stem, ending) = last.split_at_checked(own[own.len() - 1].len())?;
                let is_ending = ending
                    .strip_prefix('/')
                    .map_or(ending.is_empty(), |it| it.parse::<u32>().is_ok());
                let matches =
                    is_ending && earlier.iter().chain([&stem]).zip(own).all(|(a, b)| is_same(a, b));
                matches.then(|| (own.len(), format!("{name}{ending}")))
            };
            let longest = names.iter().filter_map(spelling).max_by_key(|&(len, _)| len);
            let (len, name) = longest.unwrap_or_else(|| (1, (*first).into()));
            moves.push(name);
            rest = &rest[len..];
        }
        moves
    }
}
