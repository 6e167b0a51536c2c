//! A position as an SVG picture for printing. One unit is the side of a cell.

use std::fmt::Write;

use fewest_puzzles::puzzle::Position;
use fewest_puzzles::scene::{Look, Piece, Stage};
use html_escape::encode_text;

/// The space between a piece and the edge of its cells, and the width of its outline.
const MARGIN: f64 = 0.06;
const OUTLINE: f64 = 0.03;

/// The picture of the position, and that of its goal if the first does not show it.
pub fn start_and_goal(position: &Position) -> (String, Option<String>) {
    let stage = position.stage();
    // Outlines on the board show a goal of one block. Those of several would be hard to tell apart.
    let is_outlined = stage.look == Look::Blocks && stage.goal.len() == 1;
    let start = svg(&stage, &position.pieces(), if is_outlined { &stage.goal } else { &[] });
    let needs_picture = !is_outlined && !stage.goal.is_empty();
    (start, needs_picture.then(|| svg(&stage, &stage.goal, &[])))
}

fn svg(stage: &Stage, pieces: &[Piece], homes: &[Piece]) -> String {
    let Stage { rows, columns, look, .. } = *stage;
    let class = if look == Look::Cards { "cards" } else { "board" };
    let mut svg = format!("<svg class=\"{class}\" viewBox=\"-0.1 -0.1 {columns}.2 {rows}.2\">");
    for place @ (row, column) in (0..rows * columns).map(|cell| (cell / columns, cell % columns)) {
        let class = if stage.walls.contains(&place) {
            "wall"
        } else if stage.gates.contains(&place) {
            "gate"
        } else {
            "floor"
        };
        let _ = write!(
            svg,
            "<rect class=\"{class}\" x=\"{column}\" y=\"{row}\" width=\"1\" height=\"1\"/>"
        );
    }
    let _ = write!(svg, "<rect class=\"frame\" width=\"{columns}\" height=\"{rows}\"/>");
    for piece in pieces {
        let is_target = look == Look::Blocks && piece.is_home.is_some();
        svg += &body(piece, "edge", MARGIN);
        svg += &body(piece, if is_target { "target" } else { "piece" }, MARGIN + OUTLINE);
        svg += &labels(piece, look, is_target);
    }
    svg.extend(homes.iter().map(outline));
    svg + "</svg>"
}

/// The row and the column of each cell of `piece`.
fn cells(piece: &Piece) -> Vec<(isize, isize)> {
    let (row, column) = (piece.at.0.cast_signed(), piece.at.1.cast_signed());
    let offsets = if piece.shape.is_empty() { &[(0, 0)] } else { &piece.shape[..] };
    offsets.iter().map(|(down, right)| (row + down, column + right)).collect()
}

/// A piece of any shape, as rectangles that overlap: one for each cell, each pair of neighbouring
/// cells, and each square of four.
fn body(piece: &Piece, class: &str, margin: f64) -> String {
    let cells = cells(piece);
    let mut svg = String::new();
    for &(row, column) in &cells {
        for (down, right) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let corners =
                [(row + down, column), (row, column + right), (row + down, column + right)];
            if corners.iter().all(|corner| cells.contains(corner)) {
                let [x, y] = [column, row].map(|start| start as f64 + margin);
                let [width, height] = [right, down].map(|more| (more + 1) as f64 - 2.0 * margin);
                let _ = write!(
                    svg,
                    "<rect class=\"{class}\" x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" rx=\"0.1\"/>"
                );
            }
        }
    }
    svg
}

/// A line along each side of a cell of `piece` that is not next to another of its cells.
fn outline(piece: &Piece) -> String {
    let cells = cells(piece);
    let mut path = String::new();
    for &(row, column) in &cells {
        let sides = [
            ((row - 1, column), (row, column), 'h'),
            ((row + 1, column), (row + 1, column), 'h'),
            ((row, column - 1), (row, column), 'v'),
            ((row, column + 1), (row, column + 1), 'v'),
        ];
        for (neighbour, (y, x), direction) in sides {
            if !cells.contains(&neighbour) {
                let _ = write!(path, "M{x} {y}{direction}1");
            }
        }
    }
    format!("<path class=\"home\" d=\"{path}\"/>")
}

/// The name of a piece or, for a cube, the label of its top with those of its sides around it. The
/// label of its bottom is in a corner.
fn labels(piece: &Piece, look: Look, is_target: bool) -> String {
    let text = |label: &str, right: f64, down: f64, size: f64| {
        let (x, y) = (piece.at.1 as f64 + right, piece.at.0 as f64 + down);
        let class = if is_target { " class=\"on-target\"" } else { "" };
        format!(
            "<text{class} x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{size:.2}\">{}</text>",
            encode_text(label)
        )
    };
    if look != Look::Cubes {
        let size = 0.45_f64.min(1.2 / piece.label.chars().count() as f64);
        return text(&piece.label, 0.5, 0.5, size);
    }
    let places = [
        (0.5, 0.5, 0.36),
        (0.5, 0.8, 0.18),
        (0.8, 0.5, 0.18),
        (0.8, 0.8, 0.13),
        (0.5, 0.2, 0.18),
        (0.2, 0.5, 0.18),
    ];
    let faces = piece.label.chars().zip(places).filter(|&(label, _)| label != '?');
    faces.map(|(label, (right, down, size))| text(&label.to_string(), right, down, size)).collect()
}
