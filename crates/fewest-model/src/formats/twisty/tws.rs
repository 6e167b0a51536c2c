//! The definition files of Tomas Rokicki's twsearch.

use super::Puzzle;
use super::move_names::{Derived, Grammar, MoveNames};
use super::pieces::{MAX_ORIENTATIONS, MAX_PIECES, Piece, Sets};
use super::transformation::Transformation;
use crate::error::{Error, quoted};
use crate::formats::text::{number, words};

/// A line that is neither blank nor a comment, with its number.
type Line<'a> = (usize, &'a str);

/// The rows that a block gives for one set.
pub(super) struct Rows {
    /// The line of the row of pieces.
    pub line: usize,
    /// The pieces, counting from 0.
    pieces: Vec<usize>,
    /// An orientation is `None` where the file has `?`.
    orientations: Vec<Option<usize>>,
}

impl Rows {
    pub fn slots(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        self.pieces.iter().copied().zip(self.orientations.iter().copied())
    }
}

/// The rows of each set in the lines of a block, whose pieces are numbered from `first_piece`.
pub(super) fn read_block(
    sets: &Sets,
    lines: &[Line],
    first_piece: usize,
) -> Result<Vec<Option<Rows>>, Error> {
    let set_named = |text: &str| sets.iter().position(|set| words(text).eq([set.name.as_str()]));
    let mut blocks: Vec<_> = sets.iter().map(|_| None).collect();
    let mut lines = lines.iter().copied().peekable();
    while let Some((name_line, text)) = lines.next() {
        let unknown = || {
            Error::syntax(
                name_line,
                format!("the name of a set or `End` should be here, not {}", quoted(text)),
            )
        };
        let index = set_named(text).ok_or_else(unknown)?;
        let set = &sets[index];
        let row = |(line, text): Line, what: &str| {
            let row: Vec<_> = words(text).map(String::from).collect();
            let cause = format!(
                "{} needs {} {what}, and this row has {}",
                quoted(&set.name),
                set.len,
                row.len()
            );
            if row.len() == set.len { Ok(row) } else { Err(Error::syntax(line, cause)) }
        };
        let (line, text) = lines
            .next()
            .ok_or_else(|| Error::syntax(name_line, "a row of pieces should follow"))?;
        let piece = |word: &String| {
            number(word, first_piece, MAX_PIECES - 1 + first_piece, "a piece")
                .map(|it| it - first_piece)
        };
        let pieces = row((line, text), "pieces")?
            .iter()
            .map(piece)
            .collect::<Result<_, _>>()
            .map_err(|it| Error::syntax(line, it))?;
        let mut orientations = vec![Some(0); set.len];
        let is_row = |&(_, text): &Line| {
            set_named(text).is_none()
                && text.starts_with(|it: char| it == '?' || it.is_ascii_digit())
        };
        if let Some((line, text)) = lines.next_if(is_row) {
            let orientation = |word: &String| {
                (word != "?")
                    .then(|| number(word, 0, set.orientations - 1, "an orientation"))
                    .transpose()
            };
            orientations = row((line, text), "orientations")?
                .iter()
                .map(orientation)
                .collect::<Result<_, _>>()
                .map_err(|it| Error::syntax(line, it))?;
        }
        if blocks[index].replace(Rows { line, pieces, orientations }).is_some() {
            return Err(Error::syntax(
                name_line,
                format!("{} is in this block twice", quoted(&set.name)),
            ));
        }
    }
    Ok(blocks)
}

/// The lines that are left, and what the earlier ones have declared.
struct Reader<'a> {
    lines: &'a [Line<'a>],
    name: &'a str,
    sets: Sets,
}

pub(in crate::formats) fn read(text: &str) -> Result<Puzzle, Error> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines: Vec<_> =
        lines.filter(|(_, text)| words(text).next().is_some() && !text.starts_with('#')).collect();
    let mut reader = Reader { lines: &lines, name: "tws", sets: Sets::default() };
    let last_line = lines.last().map_or(1, |line| line.0);
    let goal = loop {
        let (line, words) = reader
            .next()
            .ok_or_else(|| Error::syntax(last_line, "the file has no `Solved` block"))?;
        match words[..] {
            ["Name", name, ..] => reader.name = name,
            ["Set", name, pieces, orientations] => {
                reader.add_set(name, pieces, orientations).map_err(|it| Error::syntax(line, it))?;
            }
            [keyword @ ("Solved" | "StartState")] if !reader.sets.is_empty() => {
                break reader.read_goal(line, keyword)?;
            }
            _ => {
                return Err(unexpected(
                    line,
                    &words,
                    "`Name NAME`, `Set NAME PIECES ORIENTATIONS`, and after the sets `Solved`",
                ));
            }
        }
    };
    reader.read_moves(goal)
}

fn unexpected(line: usize, words: &[&str], expected: &str) -> Error {
    Error::syntax(
        line,
        format!("{} cannot be here; what can is {expected}", quoted(&words.join(" "))),
    )
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<(usize, Vec<&'a str>)> {
        let &(line, text) = self.lines.split_off_first()?;
        Some((line, words(text).collect()))
    }

    /// Reads the block that begins at `line`, up to its `End`.
    fn block(&mut self, line: usize, first_piece: usize) -> Result<Vec<Option<Rows>>, Error> {
        let len = self.lines.iter().position(|(_, text)| words(text).eq(["End"]));
        let (block, rest) =
            self.lines.split_at(len.ok_or_else(|| Error::syntax(line, "this block has no `End`"))?);
        self.lines = &rest[1..];
        read_block(&self.sets, block, first_piece)
    }

    fn add_set(&mut self, name: &str, pieces: &str, orientations: &str) -> Result<(), String> {
        let len = number(pieces, 1, MAX_PIECES, "the number of pieces")?;
        self.sets.add(
            name,
            len,
            number(orientations, 1, MAX_ORIENTATIONS, "the number of orientations")?,
        )
    }

    fn read_goal(&mut self, line: usize, keyword: &str) -> Result<Vec<i64>, Error> {
        let mut goal = Vec::new();
        for (index, rows) in
            self.block(line, usize::from(keyword == "Solved"))?.into_iter().enumerate()
        {
            let set = &self.sets[index];
            let rows = rows.unwrap_or_else(|| Rows {
                line,
                pieces: (0..set.len).collect(),
                orientations: vec![Some(0); set.len],
            });
            let piece = |(id, orientation): (usize, Option<usize>)| Piece {
                id,
                orientation: orientation.unwrap_or(0),
                modulus: if orientation.is_some() { set.orientations } else { 1 },
            };
            let pieces: Vec<_> = rows.slots().map(piece).collect();
            goal.extend(
                self.sets.set_goal(index, &pieces).map_err(|it| Error::syntax(rows.line, it))?,
            );
        }
        Ok(goal)
    }

    fn read_moves(mut self, goal: Vec<i64>) -> Result<Puzzle, Error> {
        let mut move_names =
            MoveNames::new(Grammar::Twsearch, Transformation::identity(&self.sets));
        let (mut derived, mut illegal) = (Vec::new(), Vec::new());
        while let Some((line, words)) = self.next() {
            let declared = match words[..] {
                [keyword @ ("Move" | "MoveTransformation"), name] => {
                    move_names.declare(name, Some(self.read_move(line, keyword)?), false)
                }
                [keyword @ ("MoveSequence" | "MoveAlias"), name, _, ..] => {
                    derived.push(Derived { name, text: words[2..].join(" "), line });
                    move_names.declare(name, None, keyword == "MoveAlias")
                }
                ["Illegal", set, place, _, ..] => {
                    self.read_illegal(set, place, &words[3..]).map(|pairs| illegal.extend(pairs))
                }
                _ => {
                    return Err(unexpected(
                        line,
                        &words,
                        "`Move`, `MoveTransformation`, `MoveSequence`, `MoveAlias` or `Illegal`, each with its names",
                    ));
                }
            };
            declared.map_err(|cause| Error::syntax(line, cause))?;
        }
        move_names.derive(derived).map_err(|(line, cause)| Error::syntax(line, cause))?;
        Ok(Puzzle { name: self.name.into(), sets: self.sets, goal, move_names, illegal })
    }

    fn read_move(&mut self, line: usize, keyword: &str) -> Result<Transformation, Error> {
        let is_by_source = keyword == "Move";
        let blocks = self.block(line, usize::from(is_by_source))?;
        let mut transformation = Transformation::identity(&self.sets);
        for (set, rows) in self.sets.iter().zip(blocks) {
            let Some(Rows { line, pieces, orientations }) = rows else { continue };
            // `Move` lists each twist at the slot that the piece leaves, and not at the one that it reaches.
            let twist = |slot: usize| {
                orientations[if is_by_source { pieces[slot] % set.len } else { slot }]
            };
            let twists: Option<Vec<_>> = (0..set.len).map(twist).collect();
            let twists = twists.ok_or_else(|| {
                Error::syntax(line + 1, "a move cannot have an orientation of `?`")
            })?;
            transformation
                .define(set, &pieces, &twists)
                .map_err(|cause| Error::syntax(line, cause))?;
        }
        Ok(transformation)
    }

    /// Each slot and piece that an `Illegal` line keeps apart.
    fn read_illegal(
        &self,
        name: &str,
        place: &str,
        pieces: &[&str],
    ) -> Result<Vec<(usize, usize)>, String> {
        let set = self
            .sets
            .iter()
            .find(|set| set.name == name)
            .ok_or_else(|| format!("{} is not a set", quoted(name)))?;
        let slot = set.first_slot + number(place, 1, set.len, "a position")? - 1;
        let pair = |word: &&str| {
            let id = number(word, 1, MAX_PIECES, "a piece")? - 1;
            set.values_of(id)
                .next()
                .ok_or_else(|| format!("the goal has no piece {word} in {}", quoted(name)))?;
            Ok((slot, id))
        };
        pieces.iter().map(pair).collect()
    }
}
