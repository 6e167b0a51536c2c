//! Reading a judge's input as people save it, and the messages for input that is wrong.

use std::io::{self, Read};

use fewest_puzzles::judge::{Problem, Reader};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{CUBIC_SAMPLE, GAP_SAMPLE, cubic, gap, read};

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(buffer)
    }
}

fn as_people_save_it(clean: &str) -> Vec<Vec<u8>> {
    let windows = clean.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let texts = [
        clean.replace('\n', "\r"),
        clean.replace('\n', " "),
        clean.replace(' ', "\n"),
        clean.replace('\n', " \n\n\t"),
        clean.replace('\n', "  # a note, 1 2\n"),
        clean.replace(' ', "\t"),
        clean.replace(' ', ", "),
        clean.replace(' ', ";"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "\u{3000}").replace('1', "１"),
        clean.to_lowercase(),
        clean.trim_end().into(),
        clean.trim_end_matches("0 0\n").into(),
        clean.replace("W ", "W").replace("R ", "R").replace("B ", "B").replace("E ", "E"),
        format!("Sample Input 1\n------\n\n{clean}\x1a"),
        format!("样例输入\n{clean}"),
        format!("```text\n{clean}```\n"),
        windows.clone(),
        marked.clone(),
    ];
    let utf_16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let wide = [&marked, &windows]
        .map(|text| [utf_16(text, u16::to_le_bytes), utf_16(text, u16::to_be_bytes)]);
    texts.into_iter().map(String::into_bytes).chain(wide.into_iter().flatten()).collect()
}

#[test]
fn untidy_files_read_like_clean_ones() {
    for (problem, clean) in [(cubic(), CUBIC_SAMPLE), (gap(), GAP_SAMPLE)] {
        for untidy in as_people_save_it(clean) {
            for step in [1, 7, usize::MAX] {
                let datasets = Reader::new(problem, Trickle(&untidy, step)).read_all();
                assert_eq!(datasets, Ok(read(problem, clean)), "{}", untidy.escape_ascii());
            }
        }
    }
}

/// The number of datasets read before the error, and its message.
fn error(problem: Problem, input: impl Read + Send) -> (usize, String) {
    let (mut reader, mut count) = (Reader::new(problem, input), 0);
    loop {
        match reader.read(100) {
            Ok(datasets) if datasets.is_empty() => panic!("no error was found"),
            Ok(datasets) => count += datasets.len(),
            Err(error) => return (count, error.to_string()),
        }
    }
}

#[test]
fn errors_in_a_cubic_dataset_are_named() {
    let cases = [
        ("1 1\nW E W\nW W E\nW W W\n", "line 7, column 5, dataset 2: the goal has two holes"),
        ("1 1\nE E W\n", "line 6, column 3, dataset 2: the goal has two holes"),
        ("1 1\nWWW\nWWW\nWWW\n", "line 8, column 1, dataset 2: the goal has no hole"),
        ("4 1\n", "line 5, column 1, dataset 2: the hole's column is `4`"),
        ("1 0\n", "line 5, column 3, dataset 2: the hole's row is `0`"),
        ("-1 2\n", "line 5, column 1, dataset 2: the hole's column is `-1`"),
        ("1 18446744073709551617\n", "line 5, column 3, dataset 2: the hole's row is"),
        ("1 1\nW G W\n", "line 6, column 3, dataset 2: `G` is not a cell"),
        ("1 1\nW \x1b[2J W\n", "line 6, column 3, dataset 2: `\\u{1b}[2J` is not a cell"),
        ("1 1\nW W W\nW E W\n", "line 7, dataset 2: the input ends after 6 of the goal's 9 cells"),
        ("1 1\nW W W\n0 0\n", "line 7, column 1, dataset 2: the goal stops after 3 of its 9"),
        ("1 1\nWW\nWEW\nWWW\n0 0\n", "line 6, column 1, dataset 2: the row has 2 cells, not 3"),
        ("1 1\nWWW\nWEW\nWWWW\n", "line 8, column 1, dataset 2: the goal has more than 9 cells"),
        ("2\n", "line 5, dataset 2: the input ends after the hole's column"),
    ];
    for (bad, expected) in cases {
        let (count, message) =
            error(cubic(), format!("1 2\nW W W\nE W W\nW W W\n{bad}").as_bytes());
        assert!(count == 1 && message.starts_with(expected), "{count}: {message}");
    }
}

#[test]
fn errors_in_a_gap_input_are_named() {
    let edited = |from, to| GAP_SAMPLE.replacen(from, to, 1);
    let cases = [
        (edited("26 31 13", "26 31 26"), 1, "line 8, column 7, dataset 2: 26 is dealt twice"),
        (edited("26 31 13", "26 31 18"), 1, "line 8, column 7, dataset 2: `18` is not a card"),
        (edited("26 31 13", "26 31 5H"), 1, "line 8, column 7, dataset 2: `5H` is not a card"),
        (edited("26 31 13", "26 31"), 1, "line 8, column 1, dataset 2: the row has 6 cards, not 7"),
        (edited("4", "5"), 4, "line 21, dataset 5: line 1 promises 5 deals, but the input ends"),
        (edited("4", "3"), 3, "line 18, column 1, dataset 4: line 1 promises 3 deals, but `27`"),
        (edited("4", ""), 0, "line 3, column 1: the input starts with cards"),
        (edited("4", "-4"), 0, "line 1, column 1: `-4` is not a count of deals"),
        (GAP_SAMPLE[..109].into(), 1, "line 8, dataset 2: the input ends after 7 of the deal's 28"),
        (String::new(), 0, "line 1: the input is empty"),
        ("Dear sir,\n".into(), 0, "line 1: there is text here, but no dataset follows it"),
    ];
    for (input, good, expected) in cases {
        let (count, message) = error(gap(), input.as_bytes());
        assert!(count == good && message.starts_with(expected), "{count}: {message}");
    }
}

#[test]
fn a_dataset_is_never_taken_for_a_title() {
    for first in ["Case1 2 1 RBW RWW EWW", "2l RBW RWW EWX"] {
        let (count, message) = error(cubic(), format!("{first}\n1 1 EWW WWW WWW\n").as_bytes());
        assert!(count == 0 && message.starts_with("line 1, column 1"), "{message}");
    }
}

#[test]
fn endless_input_is_refused() {
    assert_eq!(error(gap(), io::repeat(0)).1, "line 1: this is not text in UTF-8 or UTF-16");
    assert_eq!(error(gap(), io::repeat(b' ')).1, "line 1: the line is longer than 64 MiB");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_read_alike_however_it_arrives(
        is_gap: bool,
        edits in proptest::collection::vec((0..170usize, "[0-9WRBEe \r\n#/é]{0,2}"), 1..4),
        step in 1..40usize,
    ) {
        let (problem, clean) = if is_gap { (gap(), GAP_SAMPLE) } else { (cubic(), CUBIC_SAMPLE) };
        let mut bytes = clean.as_bytes().to_vec();
        for (at, text) in edits {
            bytes.splice(at..=at, text.bytes());
        }
        let whole = Reader::new(problem, &bytes[..]).read_all();
        prop_assert_eq!(&Reader::new(problem, Trickle(&bytes, step)).read_all(), &whole);
        // Tabs take every line off the quick path for the judge's own layout.
        let tabbed: Vec<u8> = bytes.iter().map(|&byte| if byte == b' ' { b'\t' } else { byte }).collect();
        prop_assert_eq!(Reader::new(problem, &tabbed[..]).read_all().ok(), whole.clone().ok());
        if let Ok(datasets) = whole {
            prop_assert_eq!(read(problem, &problem.input(&datasets)), datasets);
        }
    }
}
