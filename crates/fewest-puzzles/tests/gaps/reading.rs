//! Reading positions of Gaps as people write them, and the messages for those that are wrong.

use fewest_puzzles::Game;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{RULES, deal, gaps, read, settings};

/// Montana number 1 in `PySolFC` 3.6.1.
const GAME_ONE: &str = "\
JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S --
QC KH 3H 2S KS 9D QD JS -- -- 3C 4C 5C
TS QH 4H -- 4D 7S 3S TD 4S TH 8H 2C JH
7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H
";

/// The one position in `text`, written out again.
fn only(text: impl AsRef<[u8]>, rules: Option<&str>) -> String {
    let positions = read(&text, rules)
        .unwrap_or_else(|error| panic!("{error}: {}", text.as_ref().escape_ascii()));
    assert_eq!(positions.len(), 1);
    positions[0].to_string()
}

/// First rows from `PySolFC` 3.6.1, for each of its shuffles and deals.
#[test]
fn pysol_numbers_give_its_deals() {
    let game = |rules, number| {
        gaps().pysol(number, 0, &settings(Some(rules), None)).map(|(_, deal)| deal.to_string())
    };
    assert_eq!(game("montana", "1").unwrap(), GAME_ONE);
    let first_rows = [
        ("montana", "31999", "JD JH -- QH KH 6S 6D JC -- TH -- 8H 9D"),
        ("montana", "32000", "7S 4D JS 8D 6D 3H 3D TH JC 3C 2C 5S 9D"),
        ("montana", "99999999999999999999", "KS JC TD 5C 2S 2C 3S 9D 4H 7S 4D 2H 8D"),
        ("montana", "ms32000", "QD 8D QS 4H 2C JC 2D TH 3S JD 7C 9D KD"),
        ("montana", "ms6000000000", "2D 3D 4D KH TD QH 5C 6D 2C -- JS 3H 7C"),
        ("blue-moon", "617", "AD 7D -- 5C 3S 5S 8C 2D -- TD 7S QD -- 6D"),
        ("red-moon", "4294967296", "AC -- 6C 9S 4H KH 3S KS 8S 7C TH 2D 6D 2S"),
    ];
    for (rules, number, row) in first_rows {
        assert_eq!(game(rules, number).unwrap().lines().next(), Some(row), "{rules} {number}");
    }
    for number in ["0", "-1", "", "ms", "1e3", "ms8589934592", "100000000000000000000"] {
        assert!(game("montana", number).is_err(), "{number}");
    }
}

#[test]
fn every_deal_reads_back_as_itself() {
    for (rules, ranks) in
        RULES.into_iter().flat_map(|rules| (2..=13).map(move |ranks| (rules, ranks)))
    {
        let text = deal(rules, ranks, 0).to_string();
        assert_eq!(only(&text, None), text);
        assert_eq!(only(&text, Some(rules)), text);
    }
}

#[test]
fn positions_as_people_type_them_read_alike() {
    let json = |gap| {
        let row = |row: &str| {
            format!("[\"{}\"]", row.replace("--", gap).replace('T', "10").replace(' ', "\", \""))
        };
        format!(
            "{{\"sequences\": [\n{}\n]}}",
            GAME_ONE.lines().map(row).collect::<Vec<_>>().join(",\n")
        )
    };
    let with_aces = ["AD", "AS", "AC", "AH"]
        .iter()
        .fold(GAME_ONE.into(), |text: String, ace| text.replacen("--", ace, 1));
    let texts = [
        GAME_ONE.to_lowercase().replace('t', "10"),
        GAME_ONE.replace('H', "♥").replace('S', "♠\u{fe0f}").replace('D', "♢").replace('C', "♣"),
        GAME_ONE.replace("--", "."),
        GAME_ONE.replace("--", "–").replace(' ', "\t"),
        GAME_ONE.replace("--", "..").replace(' ', ","),
        GAME_ONE.replace(' ', ";"),
        GAME_ONE.replace('\n', " ; 2H next\r\n\r\n"),
        format!(
            "\u{feff}My game of 2 May\n; KS KH\nRules: Montana\nSTART\n1 2 3 4 5 6 7 8 9 10 11 12 13\n{GAME_ONE}"
        ),
        (1..)
            .zip(GAME_ONE.lines())
            .fold(String::new(), |text, (nth, row)| format!("{text}{nth}. {row}\n")),
        with_aces,
        json("AS"),
        json(""),
    ];
    for text in texts {
        assert_eq!(only(text, None), GAME_ONE);
    }
    let utf_16: Vec<u8> = GAME_ONE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(only(utf_16, None), GAME_ONE);
}

#[test]
fn rules_come_from_the_option_then_the_file_then_the_first_column() {
    let rules = |text: &str, option| read(text, option).unwrap()[0].rules();
    let named = format!("rules basic\n{GAME_ONE}");
    assert_eq!(rules(&named, Some("Aisleriot")), "aisleriot");
    assert_eq!(rules(&named, None), "basic");
    assert_eq!(rules(GAME_ONE, None), "montana");
    let contest = "21 12 --\n11 -- 22\n31 32 --\n41 42 --";
    assert_eq!(rules(contest, None), "blue-moon");
    assert_eq!(read(contest, None).unwrap()[0].legal_moves(), ["12"]);
}

#[test]
fn errors_name_the_card_and_its_place() {
    let edited = |from, to| GAME_ONE.replacen(from, to, 1);
    let cases = [
        (
            edited("QH", "9H"),
            "line 3: 9H in row 3, column 2 is also in row 1, column 3; QH is missing",
        ),
        (
            edited("QH", "--"),
            "line 1: QH is missing; it must be in one of the gaps: row 1, column 13;",
        ),
        (edited("--", "QH"), "line 3: QH in row 3, column 2 is also in row 1, column 13"),
        (edited("QH", "QX"), "line 3, column 4: `QX` is not a card"),
        (edited("JD", "JX"), "line 1, column 1: `JX` is not a card"),
        (edited("QH", "AH"), "line 3: AH in row 3, column 2 has no place under montana"),
        (edited("QH ", ""), "line 3: row 3 has 12 cells, not 13"),
        (edited("JD", "JD --"), "line 1: row 1 has 14 cells, not 13"),
        (GAME_ONE[..117].into(), "line 3: the input ends after 3 rows"),
        (GAME_ONE.replace('\n', " -- --\n"), "line 1: the rows have 15 cells"),
        (format!("rules poker\n{GAME_ONE}"), "line 1, column 1: `poker` is not a rule set"),
        (format!("rules blue-moon\n{GAME_ONE}"), "line 2: KD in row 1, column 9 is too high"),
        (
            "AC 2C --\nAH 2H --\nAS 2S --\n2D AD --".into(),
            "line 4: AD in row 4, column 2 belongs in the first",
        ),
        ("{\"sequences\": [[\"2C\"]]}".into(), "line 1: \"sequences\" must be four lists"),
        ("\n{\"sequences\":\n[2C]}".into(), "line 3, column 3: this is not JSON"),
        (
            format!("{{\"a\":{}}}", "[".repeat(9999)),
            "line 1, column 132: this is not JSON: recursion",
        ),
        (
            "rules blue-moon\n{\"sequences\": [[], [], [], []]}".into(),
            "line 2: the rows have 0 cells",
        ),
        (String::new(), "line 1: there is no position"),
    ];
    for (text, expected) in cases {
        let message = read(text, None).err().unwrap().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn illegal_moves_are_explained() {
    let mut position =
        read("-- 2C 3C\n2H -- 3H\n-- 2S 3S\n3D 2D --", Some("aisleriot")).unwrap().remove(0);
    let cases = [
        ("2H@1", "2H is locked in the first column"),
        ("2C", "2C could go to several rows: say which, as in 2C@1"),
        ("2C@2", "row 2 has no gap in the first column for 2C"),
        ("3C", "3C must follow 2C, and already does"),
        ("3H@2", "3H must follow 2H, so it takes no row"),
        ("KH", "KH is not in this game"),
        ("2C@9", "`2C@9` is not a move: give a card, such as 3H"),
    ];
    for (step, expected) in cases {
        assert_eq!(position.play(step), Err(expected.into()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_position_is_refused_or_playable(
        rules in 0..5usize,
        ranks in 2..5usize,
        edits in proptest::collection::vec((0..30usize, "[A2-4TCHSD.;{ \n♥-]{0,2}"), 1..4),
    ) {
        let mut bytes = deal(RULES[rules], ranks, 0).to_string().into_bytes();
        for (at, text) in edits {
            bytes.splice(at.min(bytes.len() - 1)..=at.min(bytes.len() - 1), text.bytes());
        }
        for mut position in read(bytes, None).unwrap_or_default() {
            let answer = position.solve(&fewest_puzzles::puzzle::Request::default());
            for step in &answer.moves {
                position.play(step).unwrap();
            }
            prop_assert_eq!(position.is_solved(), answer.outcome.length().is_some());
        }
    }
}
