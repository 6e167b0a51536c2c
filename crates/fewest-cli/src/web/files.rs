//! The page's own files, which are inside the binary; and the player as one file.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse};
use fewest_puzzles::puzzle::Position;
use serde::Serialize;

use super::Refusal;
use super::timeline::Timeline;
use crate::render::json::Record;

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../page/src/", $name)))),*] };
}

const STYLES: [(&str, &str); 2] = sources!["page.css", "board.css"];
/// Each imports only from those before it.
const PLAYER: [(&str, &str); 6] =
    sources!["dom.js", "pieces.js", "board.js", "verdict.js", "player.js", "exported.js"];
const APP: [(&str, &str); 7] =
    sources!["api.js", "app.js", "editor.js", "game.js", "hands.js", "maker.js", "puzzles.js"];

fn with_player(page: &str) -> String {
    page.replace("<!--player-->", include_str!("../../page/player.html").trim())
}

pub(super) async fn index() -> Html<String> {
    Html(with_player(include_str!("../../page/index.html")))
}

pub(super) async fn file(Path(name): Path<String>) -> Result<impl IntoResponse, Refusal> {
    let styles = STYLES.iter().map(|file| (file, "text/css; charset=utf-8"));
    let scripts = PLAYER.iter().chain(&APP).map(|file| (file, "text/javascript; charset=utf-8"));
    let ((_, text), kind) = (styles.chain(scripts).find(|(file, _)| file.0 == name))
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is nothing here"))?;
    Ok(([(header::CONTENT_TYPE, kind)], *text))
}

#[derive(Serialize)]
struct Export<'a> {
    title: &'a str,
    answer: &'a Record<'a>,
    #[serde(flatten)]
    timeline: Timeline,
}

/// A page that plays the `moves` of a solution, with no server.
pub fn export(title: &str, start: &Position, moves: &[String], answer: &Record) -> String {
    let timeline = Timeline::new(start.clone(), moves, 0, usize::MAX)
        .expect("a solver makes only legal moves");
    let data =
        serde_json::to_string(&Export { title, answer, timeline }).expect("it is plain data");
    // The modules share no names, so together, less their imports, they are one.
    let lines =
        PLAYER.iter().flat_map(|(_, text)| text.lines()).filter(|it| !it.starts_with("import "));
    with_player(include_str!("../../page/export.html"))
        .replace("<!--style-->", &STYLES.map(|(_, text)| text).concat())
        .replace("<!--script-->", &lines.collect::<Vec<_>>().join("\n"))
        // Last, and with no `<`, so that nothing in a label can be taken for markup.
        .replace("<!--data-->", &data.replace('<', "\\u003c"))
}
