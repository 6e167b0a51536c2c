//! Games with redeals, against the naive rules.

use std::collections::HashSet;

use fewest::{Budget, Outcome};
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{Position, Prospect, Request};

use crate::naive::NaiveLayout;
use crate::{RULES, gaps, read, settings};

fn game(rules: &str, ranks: usize, redeals: &str, index: u64) -> Position {
    gaps().random(1, index, &settings(Some(rules), Some(ranks)).with("redeals", redeals)).unwrap()
}

#[test]
fn each_round_is_won_or_sorts_the_most_cards_and_each_redeal_is_legal() {
    for rules in RULES {
        let mut redeals = 0;
        for index in 0..60 {
            let mut position = game(rules, if rules == "montana" { 3 } else { 5 }, "2", index);
            let playout = position.play_out(&Budget::new()).unwrap();
            let rounds: Vec<_> = playout.moves.split(|step| step == "redeal").collect();
            assert_eq!(rounds.len() as u32, playout.redeals + 1);
            for (number, moves) in (1..).zip(&rounds) {
                let start = NaiveLayout::of(&position);
                let (truth, end) = (start.search(usize::MAX).unwrap(), start.after(moves));
                moves.iter().try_for_each(|step| position.play(step)).unwrap();
                assert_eq!(end.is_won(), truth.shortest.is_some(), "{position}");
                if number < rounds.len() {
                    assert_eq!(end.sorted(), truth.most_sorted, "{position}");
                    position.play("redeal").unwrap();
                    assert!(end.may_be_redealt_as(&NaiveLayout::of(&position)), "{position}");
                    redeals += 1;
                }
            }
            assert_eq!(position.is_solved(), playout.prospect == Prospect::Winning);
            assert!(position.is_solved() || playout.redeals == 2);
        }
        assert!(redeals > 0 || rules == "montana");
    }
}

#[test]
fn the_seed_fixes_the_shuffles_and_is_written_with_the_position() {
    let redealt = |text: &str| {
        let mut position = read(text, None).unwrap().remove(0);
        position.play("redeal").unwrap();
        position.to_string()
    };
    let text = game("montana", 13, "2", 0).to_string();
    assert_eq!(read(&text, None).unwrap()[0].to_string(), text);
    assert!(redealt(&text).starts_with("redeals 1\nseed "));
    let rows = |seed: u32| {
        let layout = game("montana", 13, "0", 0);
        redealt(&format!("Redeals: 1\nseed {seed}\n{layout}")).split_off("redeals 0\nseed 1".len())
    };
    assert_eq!(HashSet::from([1, 2, 3, 1].map(rows)).len(), 3);
}

#[test]
fn a_redeal_is_refused_when_the_rules_do_not_allow_one() {
    for line in ["redeals two", "redeals 100", "redeal 2"] {
        assert!(read(format!("{line}\n{}", game("montana", 3, "0", 0)), None).is_err(), "{line}");
    }
    let mut last = game("montana", 13, "1", 0);
    last.play("redeal").unwrap();
    let cases = [
        (last, "no redeal left"),
        (game("montana", 13, "0", 0), "has no redeals"),
        (game("aisleriot", 13, "2", 0), "until no move is left"),
    ];
    for (mut position, cause) in cases {
        assert!(!position.legal_moves().contains(&"redeal".into()));
        assert!(position.play("redeal").unwrap_err().contains(cause));
    }
}

#[test]
fn with_redeals_nothing_is_called_shortest_or_unsolvable() {
    let answers: Vec<_> =
        (0..30).map(|index| game("basic", 7, "1", index).solve(&Request::default())).collect();
    assert!(answers.iter().all(|answer| matches!(answer.outcome, Outcome::GaveUp(_))));
    assert!(answers.iter().any(|answer| answer.moves.contains(&"redeal".into())));
    assert!(answers.iter().any(|answer| answer.explanation.is_some()));
}

/// Here the shuffle puts the three other cards in one of six orders, and each can be searched.
#[test]
fn the_estimate_is_near_the_exact_chance() {
    let with_last_row =
        |row: &str| format!("rules basic\n2C 3C 4C --\n2H 3H 4H --\n2S 3S 4S --\n{row}\n");
    let orders = ["2D 3D 4D", "2D 4D 3D", "3D 2D 4D", "3D 4D 2D", "4D 2D 3D", "4D 3D 2D"];
    let can_be_won = |order: &&&str| {
        let position = read(with_last_row(&format!("-- {order}")), None).unwrap().remove(0);
        NaiveLayout::of(&position).search(usize::MAX).unwrap().shortest.is_some()
    };
    let exact = orders.iter().filter(can_be_won).count() as f64 / 6.0;
    let stuck =
        read(format!("redeals 1\n{}", with_last_row("3D 2D 4D --")), None).unwrap().remove(0);
    let line = stuck.consolation(&Budget::new()).unwrap();
    let estimate = stuck.estimate_wins(&line, &Budget::new()).unwrap();
    assert_eq!((estimate.games, estimate.undecided), (1000, 0));
    assert!(
        0.0 < exact && exact < 1.0 && (estimate.won as f64 / 1000.0 - exact).abs() < 0.05,
        "{exact} {estimate:?}"
    );
}

#[test]
fn a_title_that_names_red_moon_is_not_a_misspelt_setting() {
    let deal = game("red-moon", 3, "0", 0).to_string();
    assert_eq!(read(format!("RedMoon 5\n{deal}"), None).unwrap()[0].to_string(), deal);
}
