//! Tiles that carry letters or words. No order of them is usual, so they need a goal.

use crate::position_file::Grid;
use crate::text::cells::Word;
use crate::text::{InputError, is_label, number, quoted};

/// Among names, `x` is a letter like any other.
pub(super) fn is_blank(word: &str) -> bool {
    matches!(word, "_" | "__" | "." | "-" | "0")
}

/// The words other than the blank, if there is exactly one blank and they are not all numbers.
fn names<'a>(words: &[Word<'a>]) -> Option<Vec<&'a str>> {
    let names: Vec<_> = words.iter().map(|word| word.text).filter(|&it| !is_blank(it)).collect();
    let are_numbers = names.iter().all(|name| number(name.as_bytes()).is_some());
    let can_be_printed = names.iter().all(|name| name.chars().all(is_label));
    (names.len() + 1 == words.len() && !are_numbers && can_be_printed).then_some(names)
}

/// The names in order, if they are `a`, `b`, `c` and so on, or digits that go on as `9`, `a`, `b`.
pub(super) fn alphabetical(words: &[Word]) -> Option<Vec<String>> {
    let value = |name: &str| name.parse::<char>().ok()?.to_digit(36);
    let mut names = names(words)?;
    names.sort_by_key(|name| value(name));
    let first = value(names[0]).filter(|first| matches!(first, 1 | 10))?;
    let is_unbroken = (first..).zip(&names).all(|(wanted, name)| value(name) == Some(wanted));
    (is_unbroken && names.len() >= 3).then(|| names.into_iter().map(String::from).collect())
}

/// Whether the tiles are letters or words that have no order, so that only a drawing can give their goal.
pub(super) fn need_a_drawn_goal(words: &[Word]) -> bool {
    let is_numeric = |name: &&str| name.starts_with(|first: char| first.is_ascii_digit());
    names(words).is_some_and(|names| !names.iter().any(is_numeric)) && alphabetical(words).is_none()
}

/// The name of each tile from 1, or no names if the tiles are numbers.
pub(super) fn of_tiles(
    start: &Grid,
    drawn_goal: Option<&Grid>,
    has_named_goal: bool,
) -> Result<Vec<String>, InputError> {
    if let Some(names) = alphabetical(&start.cells) {
        if drawn_goal.is_none() && !has_named_goal {
            let cause = "tiles with letters have no usual goal: give --goal blank-last or \
                --goal blank-first to put them in alphabetical order, or draw a `goal`";
            return Err(start.error(0, cause));
        }
        return Ok(names);
    }
    if drawn_goal.is_none() && need_a_drawn_goal(&start.cells) {
        let cause = "tiles with letters or words have no usual goal: add the line `goal`, and rows under it";
        return Err(start.error(0, cause));
    }
    if let Some(numbers) = drawn_goal.and_then(|goal| repeated_numbers(start, goal))
        && !has_named_goal
    {
        return Ok(numbers);
    }
    for grid in [start].into_iter().chain(drawn_goal) {
        check_one_blank(grid)?;
    }
    let Some((goal, names)) = drawn_goal.and_then(|goal| Some((goal, names(&goal.cells)?))) else {
        return Ok(Vec::new());
    };
    if self::names(&start.cells).is_none() {
        return Ok(Vec::new());
    }
    let repeats = |name: &str| names.iter().filter(|&&other| other == name).count() > 1;
    let is_like_a_move = |word: &&Word| word.text.rsplit_once(':').is_some_and(|it| repeats(it.0));
    if let Some(word) = goal.cells.iter().find(is_like_a_move) {
        return Err(
            word.error(format!("{} could be taken for a move of another tile", quoted(word.text)))
        );
    }
    if has_named_goal {
        return Err(goal.error(0, "these tiles have no order for --goal to put them in"));
    }
    Ok(names.into_iter().map(String::from).collect())
}

/// Checks a grid of letters or words, which would otherwise be refused for not being numbers.
fn check_one_blank(grid: &Grid) -> Result<(), InputError> {
    let has_digits =
        grid.cells.iter().any(|word| word.text.starts_with(|it: char| matches!(it, '1'..='9')));
    let blanks = grid.cells.iter().filter(|word| is_blank(word.text)).count();
    if has_digits || blanks == 1 {
        return Ok(());
    }
    Err(grid.error(
        0,
        format!("among letters or words one cell must be the blank, _, and {blanks} are"),
    ))
}

/// Numbers are names like any others if some repeat, and do so alike in the start and the goal.
fn repeated_numbers(start: &Grid, goal: &Grid) -> Option<Vec<String>> {
    let [start_labels, goal_labels] = [start, goal].map(|grid| {
        let labels = grid.cells.iter().map(|word| word.text).filter(|&label| !is_blank(label));
        let mut labels: Vec<_> = labels.map(String::from).collect();
        labels.sort();
        labels
    });
    let has_repeats = goal_labels.array_windows().any(|[one, next]| one == next);
    let are_numbers = goal_labels.iter().all(|label| number(label.as_bytes()).is_some());
    let has_one_blank = goal_labels.len() + 1 == goal.cells.len();
    (start_labels == goal_labels && has_repeats && are_numbers && has_one_blank)
        .then_some(goal_labels)
}
