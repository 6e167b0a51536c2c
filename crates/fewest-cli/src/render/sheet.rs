//! A web page of puzzle cards, laid out for printing, with the solutions on a page of their own.

use std::collections::BTreeSet;
use std::fmt::Write;

use fewest_puzzles::puzzle::Position;
use fewest_puzzles::scene::Look;
use html_escape::encode_text;

use super::diagram;
use super::phrases::counted;

/// The grades, from the easiest.
pub const GRADES: [&str; 4] = ["Beginner", "Intermediate", "Advanced", "Expert"];

/// One puzzle, with a shortest solution.
pub struct Card {
    pub position: Position,
    pub solution: Vec<String>,
    /// An index into [`GRADES`].
    pub grade: usize,
}

pub fn html(title: &str, cards: &[Card]) -> String {
    // Rules that all the cards share stand above them. Otherwise each card has its own.
    let all_rules: BTreeSet<_> = cards.iter().map(|card| rules(&card.position)).collect();
    let shared_rules = all_rules.first().filter(|_| all_rules.len() == 1);
    let (mut fronts, mut solutions) = (String::new(), String::new());
    for (number, Card { position, solution, grade }) in (1..).zip(cards) {
        let (name, length) = (GRADES[*grade], counted(solution.len(), "move"));
        let (start, goal) = diagram::start_and_goal(position);
        let goal = goal.map(|svg| format!("<figure>{svg}<figcaption>Goal</figcaption></figure>"));
        let goal = goal.unwrap_or_default();
        let own_rules = if shared_rules.is_some() { String::new() } else { rules(position) + " " };
        let _ = writeln!(
            fronts,
            "<article class=\"grade-{grade}\"><h2><span>{number}</span> {name}</h2>\
            {start}{goal}<p>{own_rules}Solve it in {length}.</p></article>"
        );
        let moves = solution.join(" ");
        let _ = writeln!(solutions, "<li><b>{name}, {length}.</b> {}</li>", encode_text(&moves));
    }
    let notations: BTreeSet<_> = cards.iter().map(|card| notation(&card.position)).collect();
    format!(
        include_str!("sheet.html"),
        title = encode_text(title),
        style = include_str!("sheet.css"),
        rules = shared_rules.map_or("", String::as_str),
        fronts = fronts,
        notation = Vec::from_iter(notations).join(" "),
        solutions = solutions,
    )
}

/// The aim of the puzzle and what counts as a move, for a player.
fn rules(position: &Position) -> String {
    let reading = position.reading();
    let stage = position.stage();
    let aim = match stage.look {
        Look::Blocks if stage.goal.len() == 1 => "Slide a red piece to the dashed outline.",
        Look::Blocks => "Slide the pieces until the red ones match the goal.",
        Look::Cubes => {
            "Tip the cubes into a hole until they show the faces of the goal. Each cube has its top in the middle, its sides around that, and its bottom in a corner."
        }
        Look::Cards => {
            "Fill each gap with the card that follows the one to its left, until each row is one suit in order."
        }
        _ => "Slide the tiles until they match the goal.",
    };
    let one_move = match (stage.look, reading.metric) {
        (Look::Tiles, "slide") => " Pushing a line of tiles is one move.",
        (_, "cell") => " One move takes a piece one cell.",
        (_, "slide") => " One move takes a piece any distance in a straight line.",
        (_, "path") => " One move takes a piece along any path.",
        _ => "",
    };
    let lanes =
        if reading.rules == "rush-hour" { " A piece moves only along its length." } else { "" };
    let gates =
        if stage.gates.is_empty() { "" } else { " Only the red piece may cross a pink gate." };
    format!("{aim}{lanes}{gates}{one_move}")
}

/// How the moves of a solution are written.
fn notation(position: &Position) -> &'static str {
    match position.stage().look {
        Look::Blocks => {
            "A move is a piece, a direction (up, down, left or right) and a number of cells."
        }
        Look::Cubes => {
            "A move is the direction in which a cube rolls (up, down, left or right), after its row and column if there are several holes."
        }
        Look::Cards => "A move is the card that moves. After @ comes the row that a two goes to.",
        _ => {
            "A move is the tile that is pushed. If two are alike, a colon is followed by its direction and the number of tiles that slide."
        }
    }
}
