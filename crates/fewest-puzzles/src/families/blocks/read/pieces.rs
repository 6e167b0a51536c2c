//! Divides the marked cells of a board into pieces.
//!
//! A mark stands for one piece, or else for every piece of one shape, as when all four soldiers of
//! Klotski carry the same character. A mark whose cells are not connected has to be of the second
//! kind. In the Klotski box a connected one may be too, since pieces of one shape can touch, and the
//! classic set of pieces then settles the question.

use std::cmp::Reverse;

use super::marks::{Mark, Marks};
use super::settings::{SEPARATE, TARGET};
use crate::families::blocks::MAX_PIECES;
use crate::families::blocks::board::SlidingPiece;
use crate::families::blocks::notation::{are_names_confusable, letters};
use crate::families::blocks::shape::Shape;
use crate::grid::Size;
use crate::interface::Settings;
use crate::position_file::Grid;
use crate::text::InputError;

/// Text with more disconnected marks than this is not a board.
const MOST_SHARED_MARKS: usize = 8;
/// The rows and columns of Klotski's shapes, under the digits that programs usually give them.
const KLOTSKI_SHAPES: [(&str, usize, usize); 4] =
    [("1", 2, 2), ("2", 1, 2), ("3", 2, 1), ("4", 1, 1)];

/// One way to read a mark: a piece of this shape at each anchor.
#[derive(Clone)]
struct Division<'a> {
    name: &'a str,
    shape: Shape,
    anchors: Vec<usize>,
    /// Whether it claims to be all the pieces of its shape.
    is_exclusive: bool,
}

impl<'a> Division<'a> {
    /// Covers the cells of `mark` with copies of `shape`, if that can be done.
    fn of(mark: &Mark<'a>, shape: Shape, size: Size) -> Option<Self> {
        let anchors = shape.tiling(&mark.cells, size)?;
        Some(Self { name: mark.name, shape, is_exclusive: anchors.len() > 1, anchors })
    }

    fn conflicts_with(&self, other: &Self) -> bool {
        self.shape == other.shape && (self.is_exclusive || other.is_exclusive)
    }

    /// Its pieces. Those that share a mark get a letter after it.
    fn pieces(&self) -> impl Iterator<Item = SlidingPiece> {
        self.anchors.iter().enumerate().map(|(index, &anchor)| {
            let suffix = if self.anchors.len() > 1 { letters(index) } else { String::new() };
            let name = format!("{}{suffix}", self.name);
            SlidingPiece { name, shape: self.shape.clone(), anchor, home: None }
        })
    }
}

fn klotski_shapes() -> [Shape; 4] {
    KLOTSKI_SHAPES.map(|(_, rows, columns)| Shape::rectangle(rows, columns))
}

/// The pieces of `start`, in reading order.
pub(super) fn divide(
    start: &Grid,
    marks: &Marks,
    settings: &Settings,
    is_klotski_box: bool,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<SlidingPiece>, InputError> {
    let may_touch = is_klotski_box && !marks.is_standard();
    let choices: Vec<_> =
        marks.pieces().map(|mark| divisions(mark, start.size, settings, may_touch)).collect();
    let scattered: Vec<_> = marks.pieces().filter(|mark| !mark.is_connected()).collect();
    let mut readings = Vec::new();
    if scattered.len() <= MOST_SHARED_MARKS {
        combine(&choices, &mut Vec::new(), &mut readings);
    }
    readings.sort_by_cached_key(|reading| Reverse(likelihood(reading, is_klotski_box)));
    let reading = match &readings[..] {
        [] => {
            let advice = "; give each piece a mark of its own, or --separate if each of these \
                cells is a piece, or --empty if they are empty";
            let is_separate = |mark: &Mark| settings.value(SEPARATE.name) == Some(mark.name);
            return Err(match scattered.iter().find(|mark| !is_separate(mark)) {
                Some(mark) => mark.in_two_parts(start, advice),
                None => start.error(0, "the marks cannot be divided into pieces"),
            });
        }
        [one, other, ..]
            if likelihood(one, is_klotski_box) == likelihood(other, is_klotski_box) =>
        {
            let differing = one.iter().zip(other).find(|(one, other)| one.shape != other.shape);
            let name = differing.map_or("", |(division, _)| division.name);
            let cause = format!(
                "the cells marked {name} can be divided into pieces in several ways: give \
                --target or --separate, or a mark of its own to each piece"
            );
            return Err(start.error(0, cause));
        }
        [best, ..] => best,
    };
    let is_given = |it: &&Division| settings.value(SEPARATE.name) == Some(it.name);
    warnings.extend(reading.iter().filter(|it| !is_given(it)).filter_map(|division| {
        Some(start.error(division.anchors[0], warning(division, is_klotski_box)?))
    }));
    let mut pieces: Vec<_> = reading.iter().flat_map(|it| it.pieces()).collect();
    pieces.sort_by_key(|piece| piece.anchor);
    check(&pieces, start)?;
    Ok(pieces)
}

/// Every way to read one mark.
fn divisions<'a>(
    mark: &Mark<'a>,
    size: Size,
    settings: &Settings,
    may_touch: bool,
) -> Vec<Division<'a>> {
    if settings.value(SEPARATE.name) == Some(mark.name) {
        let singles = Division::of(mark, Shape::rectangle(1, 1), size);
        return singles.map(|it| Division { is_exclusive: false, ..it }).into_iter().collect();
    }
    let must_be_whole = settings.value(TARGET.name) == Some(mark.name) || mark.is_line();
    if must_be_whole && !mark.is_connected() {
        return Vec::new();
    }
    let smallest_part = mark.parts.iter().min_by_key(|part| part.len());
    let mut shapes: Vec<_> = smallest_part.map(|part| Shape::of(part, size)).into_iter().collect();
    if !must_be_whole && (may_touch || !mark.is_connected()) {
        shapes.extend(klotski_shapes());
        shapes.sort();
        shapes.dedup();
    }
    shapes.into_iter().filter_map(|shape| Division::of(mark, shape, size)).collect()
}

/// Adds to `readings` every way to go on from `chosen` with one of each of the `choices`.
fn combine<'a, 'b>(
    choices: &'b [Vec<Division<'a>>],
    chosen: &mut Vec<&'b Division<'a>>,
    readings: &mut Vec<Vec<&'b Division<'a>>>,
) {
    let Some(next) = choices.get(chosen.len()) else {
        readings.push(chosen.clone());
        return;
    };
    for division in next {
        if !chosen.iter().any(|other| division.conflicts_with(other)) {
            chosen.push(division);
            combine(choices, chosen, readings);
            chosen.pop();
        }
    }
}

/// The evidence for a reading. Each field counts only where those above it are equal.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Likelihood {
    has_one_square: bool,
    has_usual_digits: bool,
    is_classic_set: bool,
    has_usual_shapes: bool,
    fewest_pieces: Reverse<usize>,
    is_square_marked_1: bool,
}

fn likelihood(reading: &[&Division], is_klotski_box: bool) -> Likelihood {
    let fewest_pieces = Reverse(reading.iter().map(|division| division.anchors.len()).sum());
    if !is_klotski_box {
        return Likelihood { fewest_pieces, ..Likelihood::default() };
    }
    let shapes = klotski_shapes();
    let [squares, lying, upright, singles] = shapes.each_ref().map(|shape| {
        reading.iter().filter(|it| it.shape == *shape).map(|it| it.anchors.len()).sum::<usize>()
    });
    let has_usual_digit = |division: &&Division| {
        let mut usual = KLOTSKI_SHAPES.iter().zip(&shapes);
        usual.any(|((digit, ..), shape)| division.name == *digit && division.shape == *shape)
    };
    Likelihood {
        has_one_square: squares == 1,
        has_usual_digits: reading.iter().all(has_usual_digit),
        is_classic_set: (lying + upright, singles) == (5, 4),
        has_usual_shapes: squares + lying + upright + singles == fewest_pieces.0,
        fewest_pieces,
        is_square_marked_1: reading.iter().any(|it| it.name == "1" && it.shape == shapes[0]),
    }
}

fn warning(division: &Division, is_klotski_box: bool) -> Option<String> {
    let Division { name, shape, anchors, .. } = division;
    if anchors.len() > 1 {
        let (count, last) = (anchors.len(), letters(anchors.len() - 1));
        Some(format!(
            "{name} was read as {count} pieces of one shape, named {name}a to {name}{last} in \
            reading order; if they are not, give --separate, or a mark of its own to each piece"
        ))
    } else if is_klotski_box && !klotski_shapes().contains(shape) {
        Some(format!(
            "{name} was read as one piece, of a shape that is unusual in Klotski; if each of its \
            cells is a piece, give --separate {name}"
        ))
    } else {
        None
    }
}

fn check(pieces: &[SlidingPiece], start: &Grid) -> Result<(), InputError> {
    if let Some(piece) = pieces.get(MAX_PIECES) {
        return Err(start.error(piece.anchor, format!("there are over {MAX_PIECES} pieces")));
    }
    for (index, piece) in pieces.iter().enumerate() {
        if let Some(other) =
            pieces[..index].iter().find(|it| are_names_confusable(&it.name, &piece.name))
        {
            let (one, other) = (&piece.name, &other.name);
            let cause =
                format!("a move of {one} could be taken for one of {other}: rename one of them");
            return Err(start.error(piece.anchor, cause));
        }
    }
    Ok(())
}
