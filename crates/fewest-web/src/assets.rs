//! The files of the page, which are compiled in, and the player exported as a single HTML file.

use axum::extract::Path;
use axum::http::header;
use axum::response::{Html, IntoResponse};
use fewest::Budget;
use fewest_frontend::json::{self, AnswerRecord};
use fewest_puzzles::puzzle::Position;
use serde::Serialize;

use crate::error::ApiError;
use crate::timeline::{Purpose, Timeline};

/// A list of the names and contents of files in `page/src`.
macro_rules! sources {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../page/src/", $name)))),*] };
}

/// The styles of an exported page.
const STYLES: &[(&str, &str)] = sources!["page.css", "board/board.css", "play/play.css"];
/// The scripts of an exported page. Each imports only from those before it, with one line for each import.
const PLAYER: &[(&str, &str)] = sources![
    "dom.js",
    "board/places.js",
    "board/pieces.js",
    "board/board.js",
    "board/animation.js",
    "board/goal.js",
    "play/verdict.js",
    "play/player.js",
    "exported.js"
];
/// The files that only the served page has.
const APP: &[(&str, &str)] = sources![
    "address.js",
    "api.js",
    "app.js",
    "controls.js",
    "datasets.js",
    "editor/block-tools.js",
    "editor/blocks.js",
    "editor/cubes.js",
    "editor/draft-board.js",
    "editor/draft.js",
    "editor/editor.js",
    "editor/gaps.js",
    "editor/orientations.js",
    "editor/pack.js",
    "editor/puzzle-editors.js",
    "editor/setting-lines.js",
    "editor/text-box.js",
    "editor/tiles.js",
    "gallery.js",
    "generator.js",
    "keys.js",
    "play/analysis.js",
    "play/choose.js",
    "play/game.js",
    "play/input.js",
    "play/knowledge.js",
    "play/marks.js",
    "play/pointers.js",
    "puzzles.js",
    "rules.js",
    "storage.js",
    "tasks.js",
    "editor/editor.css"
];

/// Inserts the markup of the player, which the served page and an exported page share.
fn with_player(page: &str) -> String {
    page.replace("<!--player-->", include_str!("../page/player.html").trim())
}

pub async fn index() -> Html<String> {
    Html(with_player(include_str!("../page/index.html")))
}

pub async fn file(Path(name): Path<String>) -> Result<impl IntoResponse, ApiError> {
    let mut files = STYLES.iter().chain(PLAYER).chain(APP);
    let &(_, text) = files.find(|(file, _)| *file == name).ok_or_else(ApiError::not_found)?;
    let language = if name.strip_suffix(".css").is_some() { "css" } else { "javascript" };
    Ok(([(header::CONTENT_TYPE, format!("text/{language}; charset=utf-8"))], text))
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
/// # Errors
/// If one of the moves is illegal, or the page does not fit in `budget`.
pub fn export(
    title: &str,
    start: &Position,
    moves: &[String],
    answer: &AnswerRecord,
    budget: &Budget,
) -> Result<String, String> {
    let timeline = Timeline::new(start.clone(), moves, 0, Purpose::Playback, budget)
        .map_err(|error| error.to_string())?;
    let data = json::line(&Export { title, answer, timeline });
    // No two of the modules declare the same name, so without their imports they form one module.
    let lines = PLAYER.iter().flat_map(|(_, text)| text.lines());
    let script: Vec<_> = lines.filter(|line| !line.starts_with("import ")).collect();
    Ok(with_player(include_str!("../page/export.html"))
        .replace("<!--style-->", &STYLES.iter().map(|&(_, text)| text).collect::<String>())
        .replace("<!--script-->", &script.join("\n"))
        // The data goes in last and has no `<`, so that no label can be taken for markup.
        .replace("<!--data-->", &data.trim_end().replace('<', "\\u003c")))
}
