//! The files of the page, which are compiled in, and the player exported as a single HTML file.

use axum::extract::Path;
use axum::http::header;
use axum::response::{Html, IntoResponse};
use fewest_frontend::json::{self, AnswerRecord};
use fewest_puzzles::puzzle::Position;
use serde::Serialize;

use crate::error::ApiError;
use crate::timeline::Timeline;

/// A list of the names and contents of files in `page/src`.
macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../page/src/", $name)))),*] };
}

const STYLES: [(&str, &str); 2] = sources!["page.css", "board.css"];
/// The scripts of an exported page. Each imports only from those before it.
const PLAYER: [(&str, &str); 6] =
    sources!["dom.js", "pieces.js", "board.js", "verdict.js", "player.js", "exported.js"];
/// The scripts that need the server.
const APP: [(&str, &str); 7] =
    sources!["api.js", "app.js", "editor.js", "game.js", "generator.js", "input.js", "puzzles.js"];

/// Inserts the markup of the player, which the served page and an exported page share.
fn with_player(page: &str) -> String {
    page.replace("<!--player-->", include_str!("../page/player.html").trim())
}

pub async fn index() -> Html<String> {
    Html(with_player(include_str!("../page/index.html")))
}

pub async fn file(Path(name): Path<String>) -> Result<impl IntoResponse, ApiError> {
    let mut files = STYLES.into_iter().chain(PLAYER).chain(APP);
    let file = files.find(|&(file_name, _)| file_name == name).ok_or_else(ApiError::not_found)?;
    let language = if STYLES.contains(&file) { "css" } else { "javascript" };
    Ok(([(header::CONTENT_TYPE, format!("text/{language}; charset=utf-8"))], file.1))
}

/// The data inside an exported page.
#[derive(Serialize)]
struct Export<'a> {
    title: &'a str,
    answer: &'a AnswerRecord<'a>,
    #[serde(flatten)]
    timeline: Timeline,
}

/// An HTML page that plays the `moves` of a solution, and needs no server.
///
/// # Panics
/// If one of the moves is illegal.
pub fn export(title: &str, start: &Position, moves: &[String], answer: &AnswerRecord) -> String {
    let timeline = Timeline::new(start.clone(), moves, 0, usize::MAX);
    let timeline = timeline.expect("a solver makes only legal moves");
    let data = json::line(&Export { title, answer, timeline });
    // No two of the modules declare the same name, so without their imports they form one module.
    let lines = PLAYER.iter().flat_map(|(_, text)| text.lines());
    let script: Vec<_> = lines.filter(|line| !line.starts_with("import ")).collect();
    with_player(include_str!("../page/export.html"))
        .replace("<!--style-->", &STYLES.map(|(_, text)| text).concat())
        .replace("<!--script-->", &script.join("\n"))
        // The data goes in last and has no `<`, so that no label can be taken for markup.
        .replace("<!--data-->", &data.trim_end().replace('<', "\\u003c"))
}
