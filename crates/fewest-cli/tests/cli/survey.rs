//! `survey`, and the files of rows that it carries on from.

use serde_json::Value;

use crate::Scratch;

const SURVEY: &str = "survey gaps --rules basic --ranks 6 --seed 1";

/// The deal and verdict of each CSV row.
fn verdicts(rows: &str) -> Vec<Vec<&str>> {
    rows.lines().skip(1).map(|row| row.split(',').take(2).collect()).collect()
}

#[test]
fn rows_and_totals_agree_with_solving_the_same_deals() {
    let scratch = Scratch::new();
    let deals =
        scratch.run("generate gaps --rules basic --ranks 6 --seed 1 --count 200", "").stdout;
    let answers = scratch.run("solve gaps --json", &deals).stdout;
    let expected: Vec<_> =
        answers.lines().map(|it| if it.contains("unsolvable") { "lost" } else { "won" }).collect();
    let rows = scratch
        .run(&format!("{SURVEY} --count 200 --rows -"), "")
        .expect(0, &["95% interval"])
        .stdout;
    assert!(verdicts(&rows).iter().map(|row| row[1]).eq(expected.iter().copied()));

    let totals: Value =
        serde_json::from_str(&scratch.run(&format!("{SURVEY} --count 200 --json"), "").stdout)
            .unwrap();
    assert_eq!(totals["won"], expected.iter().filter(|&&verdict| verdict == "won").count());
    assert_eq!((&totals["deals"], &totals["undecided"]), (&200.into(), &0.into()));
}

#[test]
fn undecided_deals_widen_the_interval_at_both_ends() {
    Scratch::new()
        .run(&format!("{SURVEY} --count 50 --time-limit 0"), "")
        .expect(0, &["0.00% to 100.00%"]);
}

#[test]
fn a_survey_carries_on_from_its_rows_even_after_a_crash() {
    for file in ["rows.csv", "rows.jsonl"] {
        let scratch = Scratch::new();
        let survey =
            |count| scratch.run(&format!("{SURVEY} --count {count} --rows TMP/{file}"), "");
        let whole = survey(60).expect(0, &[]).stdout;
        let rows = scratch.read(file);
        scratch.write(file, &rows[..rows.len() / 2 - 3]);
        assert_eq!(survey(60).expect(0, &["carrying on after"]).stdout, whole);
        assert_eq!(verdicts(&scratch.read(file)), verdicts(&rows));
        survey(10).expect(0, &["10 deals of basic"]);
        assert_eq!(verdicts(&scratch.read(file)), verdicts(&rows));
    }
}

#[test]
fn more_time_decides_the_undecided_deals_and_leaves_the_other_rows_alone() {
    for file in ["rows.csv", "rows.jsonl"] {
        let scratch = Scratch::new();
        let survey = |more| scratch.run(&format!("{SURVEY} --rows TMP/{file} {more}"), "");
        survey("--count 10 --time-limit 5").expect(0, &[]);
        let decided = scratch.read(file);
        survey("--count 30 --time-limit 0").expect(0, &["66.67%"]);
        assert!(!survey("--count 30 --time-limit 0").stderr.contains("again"));

        let retried = survey("--count 40").expect(0, &["trying 20 undecided deals again"]).stdout;
        assert_eq!(retried, scratch.run(&format!("{SURVEY} --count 40"), "").stdout);
        assert!(scratch.read(file).starts_with(&decided));
        assert!(!scratch.read(file).contains("undecided"));
        assert_eq!(survey("--count 40").expect(0, &["after 40 deals"]).stdout, retried);
    }
}

#[test]
fn less_time_changes_no_stored_row() {
    let scratch = Scratch::new();
    let survey = "survey gaps --rules basic --ranks 7 --count 300 --seed 1 --rows TMP/rows.csv";
    let totals = scratch.run(survey, "").expect(0, &[]).stdout;
    let rows = scratch.read("rows.csv");
    assert_eq!(scratch.run(&format!("{survey} --time-limit 0"), "").stdout, totals);
    assert_eq!(scratch.read("rows.csv"), rows);
}

#[test]
fn a_game_with_redeals_that_is_lost_for_lack_of_time_is_tried_again() {
    let scratch = Scratch::new();
    let survey = "survey gaps --rules blue-moon --redeals 2 --count 30 --seed 1";
    let with_rows = format!("{survey} --rows TMP/rows.csv");
    scratch.run(&format!("{with_rows} --time-limit 0.002"), "").expect(0, &[]);
    scratch.run(&format!("{with_rows} --time-limit 100"), "").expect(0, &[]);
    let fresh = scratch.run(&format!("{survey} --rows - --time-limit 100"), "").stdout;
    let losses = |rows: &str| verdicts(rows).iter().map(|row| row[1] == "lost").collect::<Vec<_>>();
    let mut pairs = losses(&scratch.read("rows.csv")).into_iter().zip(losses(&fresh));
    // A hurried round can lead to a lucky shuffle, so the first run may have more wins.
    assert!(pairs.all(|(is_stored_as_lost, is_lost)| is_lost || !is_stored_as_lost));
}

#[test]
fn rows_with_a_quoted_header_or_no_last_line_end_are_all_kept() {
    let scratch = Scratch::new();
    let survey = |count| scratch.run(&format!("{SURVEY} --count {count} --rows TMP/rows.csv"), "");
    survey(5).expect(0, &[]);
    let rows = scratch.read("rows.csv").replacen("deal,verdict", r#""deal","verdict""#, 1);
    scratch.write("rows.csv", rows.trim_end());
    survey(2).expect(0, &[]);
    assert_eq!(scratch.read("rows.csv"), rows);
}

#[test]
fn rows_saved_by_a_spreadsheet_carry_on_in_the_same_form() {
    for (separator, line_end) in [(",", "\r\n"), (";", "\r\n"), ("\t", "\n")] {
        let scratch = Scratch::new();
        let survey = |more| scratch.run(&format!("{SURVEY} --rows TMP/rows.csv {more}"), "");
        survey("--count 5 --time-limit 0").expect(0, &[]);
        let rows = scratch.read("rows.csv").to_uppercase();
        let titled = format!("My survey,rules,seed\n,,\n{rows}");
        scratch.write("rows.csv", &titled.replace(',', separator).replace('\n', line_end));

        let totals = survey("--count 8").expect(0, &["carrying on after 5 deals"]).stdout;
        assert_eq!(totals, scratch.run(&format!("{SURVEY} --count 8"), "").stdout);
        let saved = scratch.read("rows.csv");
        let fields = saved.split_terminator(line_end).map(|line| line.split(separator).count());
        assert_eq!(fields.collect::<Vec<_>>(), [&[3; 2][..], &[10; 9]].concat());
        assert_eq!(survey("--count 8").expect(0, &["after 8 deals"]).stdout, totals);
    }
}

#[test]
fn fields_that_a_user_has_added_are_kept_when_a_row_is_replaced() {
    for (file, redeals, added) in [
        ("rows.csv", "", r#",7,"mine, too""#),
        ("rows.csv", "--redeals 2", ",mine"),
        ("rows.jsonl", "", r#","note":"mine"}"#),
    ] {
        let scratch = Scratch::new();
        let survey = format!("{SURVEY} {redeals} --count 5 --rows TMP/{file}");
        scratch.run(&format!("{survey} --time-limit 0"), "").expect(0, &[]);
        let rows = scratch.read(file);
        let lines: Vec<_> =
            rows.lines().map(|line| line.trim_end_matches('}').to_owned() + added).collect();
        scratch.write(file, &lines.join("\n"));

        scratch.run(&survey, "").expect(0, &["after 5 deals", "undecided deals again"]);
        let saved = scratch.read(file);
        assert!(!saved.contains("undecided"), "{saved}");
        assert_eq!(saved.lines().filter(|line| line.ends_with(added)).count(), lines.len());
    }
}

#[test]
fn a_file_that_is_cut_anywhere_in_its_rows_carries_on() {
    let scratch = Scratch::new();
    let survey = format!("{SURVEY} --redeals 2 --count 2 --rows TMP/rows.csv");
    let totals = scratch.run(&survey, "").expect(0, &[]).stdout;
    let rows = scratch.read("rows.csv");
    for end in rows.find('\n').unwrap()..rows.len() {
        scratch.write("rows.csv", &rows[..end]);
        assert_eq!(scratch.run(&survey, "").expect(0, &[]).stdout, totals);
        assert_eq!(verdicts(&scratch.read("rows.csv")), verdicts(&rows));
    }
    // A row that lacks only its line end is whole.
    scratch.write("rows.csv", rows.trim_end());
    scratch.run(&survey.replace("--count 2", "--count 1"), "").expect(0, &[]);
    assert_eq!(scratch.read("rows.csv"), rows);
}

/// Users keep these files, so every later version must read this.
#[test]
fn rows_of_format_one_are_read() {
    let scratch = Scratch::new();
    let header = "deal,verdict,length,states,seconds,rules,ranks,seed,time_limit,format";
    scratch
        .write("old.csv", &format!("\u{feff}{header}\r\n1,undecided,,7,0.5,basic,6,1,10.0,1\r\n"));
    scratch
        .run(&format!("{SURVEY} --count 1 --rows TMP/old.csv"), "")
        .expect(0, &["undecided            1"]);
}

/// The stored files were written by version 0.1.0, which called some of these deals lost although
/// they are won with twos in each other's rows.
#[test]
fn stored_rows_carry_on_and_their_wrong_losses_are_corrected() {
    let wins = |rows: &str| rows.matches("won").count();
    for file in ["basic.csv", "basic.jsonl"] {
        let scratch = Scratch::new();
        let survey = |file: &str| {
            let options = "--rules basic --ranks 3 --seed 1 --count 150";
            scratch.run(&format!("survey gaps {options} --rows TMP/{file}"), "")
        };
        let path = crate::stored("surveys").join(file);
        let stored = std::fs::read_to_string(path).unwrap();
        scratch.write(file, &stored);
        let resumed = survey(file).expect(0, &["carrying on after 100 deals", "can be won"]);
        let fresh_file = format!("fresh-{file}");
        assert_eq!(resumed.stdout, survey(&fresh_file).stdout);
        let rows = scratch.read(file);
        assert_eq!(verdicts(&rows), verdicts(&scratch.read(&fresh_file)));

        let changed = stored.lines().zip(rows.lines()).filter(|(old, new)| old != new);
        let corrections = resumed.stderr.matches("was stored as lost").count();
        assert_eq!(changed.clone().count(), corrections);
        assert_eq!(changed.map(|(old, new)| wins(new) - wins(old)).sum::<usize>(), corrections);
        assert!(!survey(file).expect(0, &[]).stderr.contains("was stored as lost"));
    }
}

#[test]
fn another_file_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    scratch.run("survey gaps --ranks 3 --seed 2 --count 5 --rows TMP/other.csv", "").expect(0, &[]);
    scratch.write("notes.csv", "my notes");
    let rows = scratch.run(&format!("{SURVEY} --count 2 --rows -"), "").stdout;
    scratch.write("reordered.csv", &rows.replace("deal,verdict", "verdict,deal"));
    scratch.write("decimal-commas.csv", &rows.replace(',', ";").replace('.', ","));
    scratch.write("later.csv", &rows.replace(",1\n", ",9\n"));
    scratch.write("footer.csv", &format!("{rows}my total"));
    scratch.write("cr.csv", &rows.replace('\n', "\r"));
    scratch.write("csv.json", &rows);
    scratch
        .write("json.csv", &scratch.run(&format!("{SURVEY} --count 2 --rows - --json"), "").stdout);
    for (file, cause) in [
        ("footer.csv", "line 4: this is not a CSV row of a survey (it has 1 of the 10 columns)"),
        ("cr.csv", "not in CR alone"),
        ("csv.json", "or a file name in .json"),
        ("json.csv", "needs --json"),
        ("other.csv", "from another survey: --rules montana"),
        ("notes.csv", "line 1: this is not a CSV row"),
        ("reordered.csv", "line 1: the first columns have to be deal,verdict,"),
        ("decimal-commas.csv", "line 2: this is not a CSV row of a survey (its seconds cannot be"),
        ("later.csv", "line 2: it has format 9"),
    ] {
        let before = scratch.read(file);
        scratch.run(&format!("{SURVEY} --rows TMP/{file}"), "").expect(2, &[cause]);
        assert_eq!(scratch.read(file), before);
    }
}
