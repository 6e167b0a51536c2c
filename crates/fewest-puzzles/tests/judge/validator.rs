//! The validator, on each judge's own sample and limits.

use fewest_puzzles::judge::{self, PROBLEMS, Problem, Reader, Wanted};

use crate::{CUBIC_SAMPLE, GAP_SAMPLE, generated};

/// The samples of Eight (South Central USA 1998) at two judges, and of problem 10181 at `UVa`.
const POJ_SAMPLE: &str = " 2  3  4  1  5  x  7  6  8 \n";
const HDU_SAMPLE: &str = "2  3  4  1  5  x  7  6  8\n";
const FIFTEEN_SAMPLE: &str =
    "2\n2 3 4 0\n1 5 7 8\n9 6 10 12\n13 14 11 15\n13 1 2 4\n5 0 3 7\n9 6 10 12\n15 8 11 14\n";

fn problem(name: &str) -> Problem {
    judge::problem(name).unwrap()
}

fn validate(name: &str, input: &[u8]) -> Result<usize, String> {
    let most = problem(name).about().most_datasets;
    problem(name).validate(input, most).map_err(|error| error.to_string())
}

fn every_name() -> impl Iterator<Item = &'static str> {
    let abouts = PROBLEMS.iter().map(|problem| problem.about());
    abouts.flat_map(|about| about.aliases.iter().copied().chain([about.name]))
}

/// The sample of the judge that has this name for a problem, and how many datasets it has.
fn sample(name: &str) -> (&'static str, usize) {
    match problem(name).about().name {
        "cubic" => (CUBIC_SAMPLE, 8),
        "gap" => (GAP_SAMPLE, 4),
        "eight" if name == "poj1077" => (POJ_SAMPLE, 1),
        "eight" => (HDU_SAMPLE, 1),
        "fifteen" => (FIFTEEN_SAMPLE, 2),
        other => panic!("add the sample of {other}"),
    }
}

#[test]
fn every_judge_has_its_sample_accepted() {
    for name in every_name() {
        let (sample, count) = sample(name);
        assert_eq!(validate(name, sample.as_bytes()), Ok(count), "{name}");
        let with_crlf = |input: &str| problem(name).dataset_offsets(input.as_bytes(), None, true);
        assert_eq!(with_crlf(&sample.replace('\n', "\r\n")).unwrap().len(), count);
        assert_eq!(with_crlf(sample).unwrap_err().cause, "expected CRLF, found LF alone");
    }
}

#[test]
fn every_judge_has_its_number_of_datasets_enforced() {
    for name in every_name() {
        let most = match name {
            "poj1077" => Some(1),
            "cubic" | "poj3131" | "uva1604" | "aoj1268" => Some(15),
            _ => None,
        };
        let dataset = Reader::new(problem(name), sample(name).0.as_bytes()).read(1).unwrap()[0];
        let of = |count| validate(name, problem(name).input(&vec![dataset; count]).as_bytes());
        assert!(of(0).unwrap_err().ends_with("there are no datasets"));
        for count in [problem(name).about().usual_datasets, most.unwrap_or(300)] {
            assert_eq!(of(count), Ok(count), "{name}");
        }
        if let Some(most) = most {
            assert!(of(most + 1).unwrap_err().contains(&format!("at most {most} dataset")));
        }
    }
}

#[test]
fn an_input_keeps_to_one_published_spacing() {
    let single = "2 3 4 1 5 x 7 6 8\n";
    assert_eq!(validate("eight", HDU_SAMPLE.repeat(2).as_bytes()), Ok(2));
    let cases = [
        (format!("{HDU_SAMPLE}{single}"), "line 2, column 3: expected a space"),
        (format!("{single}{HDU_SAMPLE}"), "line 2, column 3: expected `3 4"),
        (single.replace("x ", "x  "), "line 1, column 13: expected `7 6 8`, found a space"),
        (single.replace('\n', " \n"), "line 1, column 18: expected the end of the line"),
        (single.replace(' ', "   "), "line 1, column 4: expected `3"),
    ];
    for (input, expected) in cases {
        let message = validate("eight", input.as_bytes()).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_long_input_has_the_right_offsets_and_lines() {
    let gap = problem("gap");
    let input = gap.input(&generated(gap, Wanted::Any, 3000)).replace('\n', "\r\n");
    let offsets = gap.dataset_offsets(input.as_bytes(), None, true).unwrap();
    assert!(offsets.into_iter().eq((0..3000).map(|nth| 6 + 90 * nth)));
    let error = gap.dataset_offsets(format!("{input}\r\n").as_bytes(), None, true).unwrap_err();
    assert_eq!((error.line, error.column), (15_002, Some(1)));
}
