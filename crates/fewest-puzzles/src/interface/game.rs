//! Playing a position one move at a time, as a person does.

use crate::interface::Picture;
use crate::text::Line;

/// A position being played a move at a time.
pub trait Game {
    /// Cuts what a person typed into moves.
    fn split(&self, text: &str) -> Vec<String> {
        let words = Line { number: 1, text: text.as_bytes() }.words();
        words.map(|word| String::from_utf8_lossy(word).into_owned()).collect()
    }

    /// Makes a move, given as a solution would give it.
    ///
    /// # Errors
    /// Why the move is not one, or not legal. The position stays as it was.
    fn play(&mut self, step: &str) -> Result<(), String>;

    /// Whether the position is a goal.
    fn is_solved(&self) -> bool;

    /// The position, as a grid of labels.
    fn picture(&self) -> Picture;
}

/// Cuts text into moves that are a letter each.
pub(crate) fn letters(text: &str) -> Vec<String> {
    text.chars()
        .filter(|&letter| !letter.is_whitespace() && letter != ',')
        .map(String::from)
        .collect()
}
