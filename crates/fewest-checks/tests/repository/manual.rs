//! The manual agrees with the code. The command's own tests run its console examples.

use std::path::PathBuf;

use fewest::Outcome;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{self, Position, Request, Settings};
use regex_lite::Regex;

use crate::{children, path, read};

/// The pages under `docs/`, and the READMEs.
fn pages() -> Vec<PathBuf> {
    let folders = [path(""), path("docs")].into_iter().chain(children(&path("crates")));
    let files = folders.filter(|folder| folder.is_dir()).flat_map(|folder| children(&folder));
    files.filter(|file| file.extension().is_some_and(|it| it == "md")).collect()
}

#[test]
fn links_lead_to_files_and_headings_that_exist() {
    let link = Regex::new(r"\]\(([\w./-]*)(?:#([\w-]+))?\)").unwrap();
    let anchor_of = |heading: &str| {
        let kept = heading.chars().filter(|&it| it.is_alphanumeric() || " -".contains(it));
        kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    for path in pages() {
        let page = read(&path);
        for found in link.captures_iter(&page) {
            let target =
                if found[1].is_empty() { path.clone() } else { path.with_file_name(&found[1]) };
            assert!(target.exists(), "{}: {}", path.display(), &found[0]);
            let Some(anchor) = found.get(2) else { continue };
            let text = read(&target);
            let mut anchors = text.lines().filter(|line| line.starts_with('#')).map(anchor_of);
            assert!(anchors.any(|it| it == anchor.as_str()), "{}: {}", path.display(), &found[0]);
        }
    }
}

#[test]
fn the_architecture_page_shows_the_worked_example_in_full() {
    let example = read(&path("crates/fewest-puzzles/src/families/pancakes.rs"));
    assert!(read(&path("docs/architecture.md")).contains(&example));
    assert!(example.lines().count() <= 200);
}

/// Reads `text` with options that are written as `--lines --goal snail`.
fn positions(puzzle: &str, text: &str, options: &str) -> Vec<Position> {
    let mut settings = Settings::default();
    for option in options.split("--").skip(1).map(str::trim) {
        let (name, value) = option.split_once(' ').unwrap_or((option, ""));
        settings = settings.with(name, value);
    }
    let positions = puzzle::named(puzzle).unwrap().read(text.as_bytes(), &settings).unwrap();
    positions.map(|read| read.unwrap_or_else(|error| panic!("{error}\n{text}"))).collect()
}

/// The length of a shortest solution, which is checked by playing it.
fn length(position: &Position) -> Option<u32> {
    let answer = position.solve(&Request::default());
    let mut game = position.clone();
    for step in &answer.moves {
        game.play(step).unwrap();
    }
    assert_eq!(game.is_solved(), answer.outcome != Outcome::Unsolvable, "{position}");
    answer.outcome.length()
}

#[test]
fn every_notation_has_its_length_and_reads_back() {
    let (mut puzzle, mut examples) = ("", 0);
    for line in read(&path("docs/notations.md")).lines() {
        match line {
            "## Sliding tiles" => puzzle = "tiles",
            "## Rush Hour" | "## Klotski" => puzzle = "blocks",
            "## Gaps" => puzzle = "gaps",
            _ => {}
        }
        let columns: Vec<_> = line.split('|').map(str::trim).collect();
        let ["", _, example, flags, moves, ""] = columns[..] else { continue };
        if !example.starts_with('`') {
            continue;
        }
        let text = example.replace("<br>", "\n").replace('`', "");
        let shown = positions(puzzle, &text, flags.trim_matches('`'));
        let expected: Vec<_> = moves.split(", ").map(|it| it.parse().ok()).collect();
        assert_eq!(shown.iter().map(length).collect::<Vec<_>>(), expected, "{text}");
        for position in shown {
            let [again] = &positions(puzzle, &position.to_string(), "")[..] else {
                panic!("{position} is not read as one position");
            };
            assert_eq!(again.to_string(), position.to_string());
            assert_eq!((length(again), again.warnings()), (length(&position), &[][..]), "{text}");
        }
        examples += 1;
    }
    assert_eq!(examples, 31);
}
