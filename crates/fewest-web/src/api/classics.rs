//! `GET /api/classics`: the gallery of well-known positions.
//!
//! In `page/classics.txt`, each position follows a line `== PUZZLE | Title | Description`.

use axum::Json;
use fewest_puzzles::puzzle::{self, Settings};
use fewest_puzzles::scene::{Piece, Stage};
use serde::Serialize;

/// One entry of the gallery, with what the page needs to draw its preview.
#[derive(Serialize)]
pub struct Classic {
    puzzle: &'static str,
    title: &'static str,
    about: &'static str,
    text: String,
    stage: Stage,
    pieces: Vec<Piece>,
}

fn parse(entry: &'static str) -> Option<Classic> {
    let (heading, text) = entry.split_once('\n')?;
    let fields: Vec<_> = heading.split('|').map(str::trim).collect();
    let [puzzle, title, about] = fields[..] else { return None };
    let text = text.trim_end().replace('\r', "") + "\n";
    let positions = puzzle::named(puzzle)?.read(text.as_bytes(), &Settings::default());
    let start = positions.ok()?.next()?.ok()?;
    Some(Classic { puzzle, title, about, stage: start.stage(), pieces: start.pieces(), text })
}

pub async fn list() -> Json<Vec<Classic>> {
    let entries = include_str!("../../page/classics.txt").split("== ").skip(1);
    Json(entries.map(|entry| parse(entry).expect("the gallery is tested")).collect())
}
