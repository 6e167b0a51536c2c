//! Boards drawn in text.

use std::fmt::Write;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use fewest_puzzles::{Cell, Game, Picture, Tint};

/// Whether standard output is a terminal that can show colour. The variable `NO_COLOR` turns it off.
static USES_COLOUR: LazyLock<bool> =
    LazyLock::new(|| AutoStream::choice(&std::io::stdout()) != ColorChoice::Never);

/// The board at the start and after each of `moves`, which a solver gave for `game`.
pub fn draw_steps(game: &mut dyn Game, moves: &[String]) -> String {
    let mut before = game.picture();
    let mut text = format!("start\n{}", draw(&before, &before));
    for (number, step) in (1..).zip(moves) {
        game.play(step).expect("a solver makes only legal moves");
        let after = game.picture();
        let _ = write!(text, "{number}. {step}\n{}", draw(&after, &before));
        before = after;
    }
    text
}

/// Draws `picture` and then a blank line. Brackets mark the cells that were filled since `before`.
pub fn draw(picture: &Picture, before: &Picture) -> String {
    let width = picture.rows.iter().flatten().map(|cell| cell.label.chars().count()).max();
    let mut text = String::new();
    for (row, old_row) in picture.rows.iter().zip(&before.rows) {
        text.push(' ');
        for (cell, old) in row.iter().zip(old_row) {
            let was_filled = cell != old && cell.tint.is_some();
            let (open, close) = if was_filled { ('[', ']') } else { (' ', ' ') };
            let style = if *USES_COLOUR { style(cell) } else { Style::new() };
            let (label, width) = (&cell.label, width.unwrap_or(0));
            let _ = write!(text, "{open}{style}{label:^width$}{style:#}{close}");
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
    }
    text + "\n"
}

/// Both colours are set, so a cell reads the same on light and dark terminals.
fn style(cell: &Cell) -> Style {
    let (foreground, background) = match cell.tint {
        None => return Style::new().dimmed(),
        Some(Tint::Red) => (AnsiColor::BrightWhite, AnsiColor::Red),
        Some(Tint::Blue) => (AnsiColor::BrightWhite, AnsiColor::Blue),
        Some(Tint::Green) => (AnsiColor::Black, AnsiColor::Green),
        Some(Tint::Yellow) => (AnsiColor::Black, AnsiColor::Yellow),
        Some(_) => (AnsiColor::Black, AnsiColor::White),
    };
    foreground.on(background)
}
