//! A board's size, written ahead of its cells: on a line of its own, as `3`, `3 4` or `3x4`, or in a
//! game id such as `4x3:1,2,…`. The ids are those of Simon Tatham's puzzles, with the width first.

use crate::grid::Size;
use crate::text::cells::{Row, Word, width};
use crate::text::{InputError, number};

const LONGEST_SIDE: usize = 255;

/// The two sides that a file states.
struct StatedSize<'a> {
    sides: [usize; 2],
    is_width_first: bool,
    word: Word<'a>,
}

/// Removes a size from the front of `rows`, leaving at least one row. It returns the size that the
/// board must have, if the file or an option, `given`, says.
pub(crate) fn take_size(
    rows: &mut Vec<Row>,
    given: Option<Size>,
) -> Result<Option<Size>, InputError> {
    let Some(StatedSize { sides: [first, second], is_width_first, word }) =
        take_game_id(&mut rows[0]).or_else(|| take_size_line(rows))
    else {
        return Ok(given);
    };
    let height_first = Size { rows: first, columns: second };
    let width_first = Size { rows: second, columns: first };
    let error = |cause| word.line_error(format!("this gives the size {height_first}, but {cause}"));
    match given {
        Some(size) if size == height_first || size == width_first => Ok(given),
        Some(size) => Err(error(format!("--size says {size}"))),
        None if rows.len() == first => Ok(Some(height_first)),
        None if rows.len() == second => Ok(Some(width_first)),
        None if rows.len() > 1 => Err(error(format!("{} rows follow", rows.len()))),
        None if first == second || is_width_first => Ok(Some(width_first)),
        None => Err(error("not which side is the height: give --size ROWSxCOLS".into())),
    }
}

fn take_game_id<'a>(row: &mut Row<'a>) -> Option<StatedSize<'a>> {
    let word = row[0];
    let (size, first_cell) = word.text.split_once(':')?;
    let size = Size::parse(size).ok()?;
    if !first_cell.is_empty() {
        row[0] = word.split_at(word.text.len() - first_cell.len()).1;
    } else if row.len() > 1 {
        row.remove(0);
    } else {
        return None;
    }
    // A space after the colon shows that a person typed it, with either side first.
    let is_width_first = !first_cell.is_empty();
    Some(StatedSize { sides: [size.rows, size.columns], is_width_first, word })
}

fn take_size_line<'a>(rows: &mut Vec<Row<'a>>) -> Option<StatedSize<'a>> {
    let [first, .., last] = &rows[..] else { return None };
    // Spaces between cells of one character are optional, so such rows are compared by width.
    let has_short_cells = last.len() == 1 || last.len() == width(last);
    let is_as_wide = has_short_cells && width(first) == width(last);
    if is_as_wide || (first.len() == 2 && last.len() == 2) {
        return None;
    }
    let sides = stated_sides(first)?;
    let word = rows.remove(0)[0];
    // Some programs go on with the number of pieces.
    if let [count, board @ ..] = &rows[..]
        && sides.contains(&board.len())
        && matches!(count[..], [word] if number(word.text.as_bytes()).is_some())
    {
        rows.remove(0);
    }
    Some(StatedSize { sides, is_width_first: false, word })
}

/// The two sides, if `line` has the form of a size line.
pub(crate) fn stated_sides(line: &[Word]) -> Option<[usize; 2]> {
    let side =
        |word: &Word| word.text.parse().ok().filter(|side| (2..=LONGEST_SIDE).contains(side));
    match line {
        [only] => match Size::parse(only.text.trim_end_matches(':')) {
            Ok(size) => Some([size.rows, size.columns]),
            Err(_) => Some([side(only)?; 2]),
        },
        [one, other] => Some([side(one)?, side(other)?]),
        _ => None,
    }
}
