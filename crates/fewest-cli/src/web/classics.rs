//! The gallery. In its file, each position is under a line `== PUZZLE | Title | A few words`.

use axum::Json;
use fewest_puzzles::puzzle::{self, Settings};
use fewest_puzzles::scene::{Piece, Stage};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Classic {
    puzzle: &'static str,
    title: &'static str,
    about: &'static str,
    text: String,
    stage: Stage,
    pieces: Vec<Piece>,
}

fn classic(entry: &'static str) -> Option<Classic> {
    let (heading, text) = entry.split_once('\n')?;
    let [puzzle, title, about] =
        heading.split('|').map(str::trim).collect::<Vec<_>>().try_into().ok()?;
    let text = text.trim_end().replace('\r', "") + "\n";
    let start =
        puzzle::named(puzzle)?.read(text.as_bytes(), &Settings::default()).ok()?.next()?.ok()?;
    Some(Classic { puzzle, title, about, stage: start.stage(), pieces: start.pieces(), text })
}

pub(super) async fn list() -> Json<Vec<Classic>> {
    let entries = include_str!("../../page/classics.txt").split("== ").skip(1);
    Json(entries.map(|entry| classic(entry).expect("the gallery is tested")).collect())
}
