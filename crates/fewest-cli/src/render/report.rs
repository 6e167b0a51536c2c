//! A designer's report, as a table.

use std::fmt::Write;

use fewest::Reason;
use fewest_puzzles::puzzle::PositionReport;

/// A line for each figure. The length is not among them, since the answer above has it.
pub fn text(report: &PositionReport) -> String {
    let rows = [
        ("shortest solutions", Some(report.solutions.clone())),
        ("reachable positions", Some(report.positions.clone())),
        ("dead ends", Some(report.dead_ends.clone())),
        ("need not move", report.unmoved_pieces.as_ref().map(list)),
        ("can be taken away", report.spare_pieces.as_ref().map(list)),
    ];
    let mut text = String::new();
    for (name, figure) in rows {
        let Some(figure) = figure else { continue };
        let figure = figure.unwrap_or_else(|reason| format!("gave up: {reason}"));
        let _ = writeln!(text, "{name:20} {figure}");
    }
    text
}

fn list(pieces: &Result<Vec<String>, Reason>) -> Result<String, Reason> {
    let pieces = pieces.as_ref().map_err(|&reason| reason)?;
    Ok(if pieces.is_empty() { "none".into() } else { pieces.join(" ") })
}
