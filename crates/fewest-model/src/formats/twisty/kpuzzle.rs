//! The puzzle definitions of cubing.js, which it calls KPuzzle.

use indexmap::IndexMap;
use serde::Deserialize;

use super::Puzzle;
use super::move_names::{Derived, Grammar, MoveNames};
use super::pieces::{MAX_PIECES, Piece, Set, Sets};
use super::transformation::Transformation;
use crate::error::{Error, quoted};
use crate::formats::text::{json_error, json_line};

/// The whole file. Fields that do not change the puzzle, such as `$schema`, are passed over.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    name: Option<String>,
    orbits: Vec<Orbit>,
    default_pattern: IndexMap<String, Pattern>,
    moves: IndexMap<String, IndexMap<String, OrbitMove>>,
    #[serde(default)]
    derived_moves: IndexMap<String, String>,
}

/// A set of pieces.
#[derive(Deserialize)]
struct Orbit {
    #[serde(rename = "orbitName")]
    name: String,
    #[serde(rename = "numPieces")]
    pieces: usize,
    #[serde(rename = "numOrientations")]
    orientations: usize,
}

/// One orbit in the goal.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Pattern {
    pieces: Vec<usize>,
    orientation: Vec<usize>,
    orientation_mod: Option<Vec<usize>>,
}

/// What a move does to one orbit.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct OrbitMove {
    permutation: Vec<usize>,
    orientation_delta: Vec<usize>,
}

pub(in crate::formats) fn read(text: &str) -> Result<Puzzle, Error> {
    let file: File = serde_json::from_str(text).map_err(|error| json_error(&error))?;
    let at = |path: &[&str], cause: String| Error::syntax(json_line(text, path), cause);
    let mut sets = Sets::default();
    for Orbit { name, pieces, orientations } in &file.orbits {
        sets.add(name, *pieces, *orientations).map_err(|cause| at(&["orbits", name], cause))?;
    }
    if sets.is_empty() {
        return Err(at(&["orbits"], "a puzzle needs at least one orbit".into()));
    }
    let mut goal = Vec::new();
    let patterns =
        in_order(&sets, &file.default_pattern).map_err(|cause| at(&["defaultPattern"], cause))?;
    for (index, pattern) in patterns.into_iter().enumerate() {
        let values = pattern.read(&sets[index]).and_then(|pieces| sets.set_goal(index, &pieces));
        goal.extend(values.map_err(|cause| at(&["defaultPattern", &sets[index].name], cause))?);
    }
    let mut move_names = MoveNames::new(Grammar::Cubing, Transformation::identity(&sets));
    for (name, orbits) in &file.moves {
        let mut transformation = Transformation::identity(&sets);
        for (set, part) in
            sets.iter().zip(in_order(&sets, orbits).map_err(|cause| at(&["moves", name], cause))?)
        {
            let defined = transformation.define(set, &part.permutation, &part.orientation_delta);
            defined.map_err(|cause| at(&["moves", name, &set.name], cause))?;
        }
        move_names
            .declare(name, Some(transformation), false)
            .map_err(|cause| at(&["moves", name], cause))?;
    }
    let mut derived = Vec::new();
    for (index, (name, algorithm)) in file.derived_moves.iter().enumerate() {
        move_names
            .declare(name, None, false)
            .map_err(|cause| at(&["derivedMoves", name], cause))?;
        derived.push(Derived { name, text: algorithm.clone(), line: index });
    }
    // Finding a line takes a pass over the text, so each move has its index there until one fails.
    move_names
        .derive(derived)
        .map_err(|(index, cause)| at(&["derivedMoves", &file.derived_moves[index]], cause))?;
    Ok(Puzzle {
        name: file.name.unwrap_or_else(|| "kpuzzle".into()),
        sets,
        goal,
        move_names,
        illegal: Vec::new(),
    })
}

/// The entry of each orbit, in the order of their declarations.
fn in_order<'a, T>(sets: &Sets, by_name: &'a IndexMap<String, T>) -> Result<Vec<&'a T>, String> {
    if let Some(name) = by_name.keys().find(|&name| sets.iter().all(|set| set.name != *name)) {
        return Err(format!("{} is not an orbit", quoted(name)));
    }
    let entry = |set: &Set| {
        by_name
            .get(&set.name)
            .ok_or_else(|| format!("the orbit {} is missing here", quoted(&set.name)))
    };
    sets.iter().map(entry).collect()
}

impl Pattern {
    fn read(&self, set: &Set) -> Result<Vec<Piece>, String> {
        let moduli = self.orientation_mod.clone().unwrap_or_else(|| vec![0; set.len]);
        if [&self.pieces, &self.orientation, &moduli].iter().any(|list| list.len() != set.len) {
            return Err(format!("each list of {} needs {} numbers", quoted(&set.name), set.len));
        }
        let piece = |slot: usize| {
            let (id, orientation) = (self.pieces[slot], self.orientation[slot]);
            let modulus = if moduli[slot] == 0 { set.orientations } else { moduli[slot] };
            if id >= MAX_PIECES || orientation >= set.orientations {
                Err(format!(
                    "a piece must be below {MAX_PIECES}, and an orientation below {}",
                    set.orientations
                ))
            } else if !set.orientations.is_multiple_of(modulus) {
                Err(format!(
                    "an orientationMod must be 0 or divide {}, and {modulus} does not",
                    set.orientations
                ))
            } else {
                Ok(Piece { id, orientation, modulus })
            }
        };
        (0..set.len).map(piece).collect()
    }
}
