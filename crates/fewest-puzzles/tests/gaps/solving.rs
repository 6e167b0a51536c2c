//! Solving, counting and giving hints in Gaps, each compared with a naive search.

use std::time::Duration;

use fewest::census::Census;
use fewest::{Budget, Outcome, Reason};
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{Position, Prospect, Request, Review, Scope};

use crate::naive::{NaiveLayout, NaiveResult};
use crate::{RULES, deal, read};

const AMPLE_TIME: Duration = Duration::from_hours(1);

fn request(any: bool, budget: Budget) -> Request {
    let mut request = Request::default();
    request.any = any;
    request.budget = budget;
    request
}

/// Plays up to `count` moves that `salt` picks, checking that both sets of rules offer the same.
fn random_walk(position: &mut Position, count: u64, salt: u64) -> Vec<String> {
    let step = |nth: u64| {
        let legal = position.legal_moves();
        let naive: Vec<_> =
            NaiveLayout::of(position).moves().into_iter().map(|(name, _)| name).collect();
        assert_eq!(legal, naive, "{position}");
        let step = legal.get((salt * 31 + nth * nth * 7) as usize % legal.len().max(1))?.clone();
        position.play(&step).unwrap();
        Some(step)
    };
    (0..count).map_while(step).collect()
}

/// Checks all that rests on pruning: the verdict, the shortest length, and the most cards sorted.
fn check(position: &Position, naive: &NaiveResult) {
    let layout = NaiveLayout::of(position);
    let shortest = position.solve(&Request::default());
    assert_eq!(
        shortest.outcome,
        naive.shortest.map_or(Outcome::Unsolvable, Outcome::Solved),
        "{position}"
    );
    let any = position.solve(&request(true, Budget::new()));
    let Some(length) = naive.shortest else {
        assert_eq!(any.outcome, Outcome::Unsolvable, "{position}");
        let best = position.consolation(&Budget::new()).unwrap();
        assert_eq!((best.sorted, best.optimal), (naive.most_sorted, true), "{position}");
        assert_eq!(layout.after(&best.moves).sorted(), best.sorted, "{position}");
        return;
    };
    assert!(
        layout.after(&shortest.moves).is_won() && layout.after(&any.moves).is_won(),
        "{position}"
    );
    assert_eq!(shortest.moves.len(), length as usize);
    if length <= 14 {
        let solutions = position.shortest_solutions(shortest.outcome, 3, &Budget::new()).unwrap();
        assert_eq!(solutions.count(), layout.wins(length).to_string(), "{position}");
        assert!(solutions.lines().iter().all(|line| layout.after(line).is_won()), "{position}");
    }
    match any.outcome {
        Outcome::GaveUp(gave_up) => assert!(gave_up.lower_bound <= length, "{position}"),
        proved => assert_eq!(
            (proved, any.moves.len()),
            (shortest.outcome, shortest.moves.len()),
            "{position}"
        ),
    }
    if let Some(too_few) = length.checked_sub(1) {
        let limited = position.solve(&request(false, Budget::new().max_moves(too_few)));
        assert_eq!(limited.outcome, Outcome::gave_up(Reason::MaxMoves, length), "{position}");
    }
}

fn check_small_packs(deals: u64, most_positions: usize) {
    for rules in RULES {
        let mut verdicts = [0; 2];
        for (ranks, index) in (2..=7).flat_map(|ranks| (0..deals).map(move |index| (ranks, index)))
        {
            let mut position = deal(rules, ranks, index);
            random_walk(&mut position, index % 4 * ranks as u64, index);
            let Some(naive) = NaiveLayout::of(&position).search(most_positions) else { continue };
            check(&position, &naive);
            verdicts[usize::from(naive.shortest.is_some())] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > deals / 2), "{rules}: {verdicts:?}");
    }
}

#[test]
fn small_packs_agree_with_naive_search_under_every_rule_set() {
    check_small_packs(60, 3000);
}

#[test]
#[ignore = "takes a minute or two; .ci/run includes it"]
fn many_small_packs_agree_with_naive_search() {
    check_small_packs(500, 20_000);
}

/// The position whose rows have these cells.
fn position_of(rules: &str, rows: &[Vec<&str>]) -> Position {
    let lines: Vec<String> = rows.iter().map(|row| row.join(" ")).collect();
    read(lines.join("\n"), Some(rules)).unwrap().remove(0)
}

/// A random deal with twos swapped into its first column. Each base-5 digit of `index` names the
/// suit of the two for one row, or leaves the row as it was dealt.
fn deal_with_twos_first(rules: &str, ranks: usize, index: u64) -> Position {
    let text = deal(rules, ranks, index).to_string();
    let rows = text.lines().filter(|line| !line.starts_with("rules"));
    let mut cells: Vec<&str> = rows.flat_map(|row| row.split(' ')).collect();
    for row in 0..4 {
        let digit = index as usize / 5usize.pow(row) % 5;
        if let Some(two) = ["2C", "2H", "2S", "2D"].get(digit) {
            let from = cells.iter().position(|cell| cell == two).unwrap();
            cells.swap(from, row as usize * ranks);
        }
    }
    position_of(rules, &cells.chunks(ranks).map(Vec::from).collect::<Vec<_>>())
}

#[test]
fn a_two_dealt_into_another_row_may_stay_under_the_basic_rules() {
    let text = "2H 3H --\n2C -- 3C\n2S 3S --\n2D 3D --";
    let answer = read(text, Some("basic")).unwrap()[0].solve(&Request::default());
    assert_eq!((answer.outcome, answer.moves), (Outcome::Solved(1), vec!["3C".to_owned()]));
}

#[test]
fn deals_with_twos_in_the_first_column_agree_with_naive_search() {
    for rules in ["basic", "aisleriot", "montana"] {
        let mut wins_in_another_order = 0;
        for index in 0..1250 {
            let position = deal_with_twos_first(rules, 2 + index as usize % 4, index);
            let layout = NaiveLayout::of(&position);
            let Some(naive) = layout.search(1000) else { continue };
            check(&position, &naive);
            let mut end = position.clone();
            for step in position.solve(&Request::default()).moves {
                end.play(&step).unwrap();
            }
            assert_eq!(end.is_solved(), naive.shortest.is_some(), "{position}");
            let starts_with_clubs = end.picture().rows[0][0].label == "2C";
            wins_in_another_order += usize::from(end.is_solved() && !starts_with_clubs);
            if rules == "basic" {
                check_hints(&position);
                let census = position.census(Census::new(), Scope::default()).unwrap();
                assert_eq!(census.depths, layout.depths(), "{position}");
            }
        }
        assert!(wins_in_another_order > 50, "{rules}: {wins_in_another_order}");
    }
}

/// With two ranks there are only 1,680 positions, so each can be solved.
#[test]
fn a_census_from_the_goals_counts_every_position_that_can_be_won() {
    for rules in ["basic", "aisleriot", "montana"] {
        let mut depths = Vec::new();
        for places in 0..8 * 8 * 8 * 8 {
            let mut cells = ["--"; 8];
            for (suit, two) in ["2C", "2H", "2S", "2D"].into_iter().enumerate() {
                cells[places >> (3 * suit) & 7] = two;
            }
            if cells.iter().filter(|&&cell| cell == "--").count() > 4 {
                continue;
            }
            let position = position_of(rules, &cells.chunks(2).map(Vec::from).collect::<Vec<_>>());
            if let Some(length) = NaiveLayout::of(&position).search(usize::MAX).unwrap().shortest {
                depths.resize(depths.len().max(length as usize + 1), 0);
                depths[length as usize] += 1;
            }
        }
        let mut scope = Scope::default();
        scope.from_goals = true;
        assert_eq!(deal(rules, 2, 0).census(Census::new(), scope).unwrap().depths, depths);
    }
}

#[test]
fn full_pack_endgames_agree_with_naive_search() {
    for rules in RULES {
        let mut checked = 0;
        for index in 0..8 {
            let start = deal(rules, 13, index);
            let win = start.solve(&request(true, Budget::new().max_states(20_000))).moves;
            for (salt, played) in (0..).zip((0..=win.len()).rev().step_by(9).take(6)) {
                let mut position = start.clone();
                for step in &win[..played] {
                    position.play(step).unwrap();
                }
                random_walk(&mut position, if win.is_empty() { 40 } else { salt % 3 * 2 }, salt);
                let Some(naive) = NaiveLayout::of(&position).search(4000) else { continue };
                check(&position, &naive);
                checked += 1;
            }
        }
        assert!(checked >= 5, "{rules}: {checked}");
    }
}

fn can_win(layout: &NaiveLayout) -> bool {
    layout.search(usize::MAX).unwrap().shortest.is_some()
}

fn check_hints(position: &Position) {
    let hints = position.hints(&position.solve(&Request::default()), &Budget::new(), AMPLE_TIME);
    let prospect = |layout| if can_win(layout) { Prospect::Winning } else { Prospect::Losing };
    let moves = NaiveLayout::of(position).moves();
    let expected = moves.iter().map(|(step, next)| (step, prospect(next)));
    assert!(hints.iter().map(|hint| (&hint.step, hint.prospect)).eq(expected), "{position}");
}

#[test]
fn hints_and_reviews_agree_with_naive_search() {
    for (rules, index) in
        RULES.into_iter().flat_map(|rules| (0..25).map(move |index| (rules, index)))
    {
        let start = deal(rules, 4, index);
        let layout = NaiveLayout::of(&start);
        check_hints(&start);

        let played = random_walk(&mut start.clone(), 12, index);
        let lost_after =
            (0..=played.len()).find(|&count| !can_win(&layout.after(&played[..count])));
        match start.review(&played, &Budget::new(), AMPLE_TIME) {
            Review::StillWinning => assert_eq!(lost_after, None),
            Review::LostFromStart => assert_eq!(lost_after, Some(0)),
            Review::LostAfter { moves, instead } => {
                assert_eq!(lost_after, Some(moves));
                assert!(can_win(&layout.after(&played[..moves - 1]).after(&[instead.unwrap()])));
            }
            undecided => panic!("{undecided:?}"),
        }
    }
}

#[test]
fn a_limit_leaves_a_full_deal_undecided_or_its_win_unproved() {
    for rules in RULES {
        for budget in [
            Budget::new().within(Duration::ZERO),
            Budget::new().memory(900),
            Budget::new().max_moves(5),
        ] {
            assert_eq!(
                deal(rules, 13, 3).solve(&request(false, budget)).prospect(),
                Prospect::Undecided,
                "{rules}"
            );
        }
    }
    let limited = request(false, Budget::new().max_states(30_000));
    let mut answers = (0..9).map(|index| deal("montana", 13, index).solve(&limited));
    let won = answers.find(|answer| answer.prospect() == Prospect::Winning).unwrap();
    assert!(
        matches!(won.outcome, Outcome::GaveUp(gave_up) if (40..won.moves.len() as u32).contains(&gave_up.lower_bound))
    );
}

#[test]
fn a_second_thread_changes_no_verdict_or_length() {
    let pair = Budget::new().threads(2.try_into().unwrap());
    let mut losses = 0;
    for index in 0..150 {
        let position = deal("montana", 8, index);
        let alone = position.solve(&request(false, Budget::new().max_states(100_000)));
        if matches!(alone.outcome, Outcome::GaveUp(_)) {
            continue;
        }
        let raced = position.solve(&request(false, pair.clone()));
        assert_eq!((raced.outcome, raced.moves.len()), (alone.outcome, alone.moves.len()));
        let is_won = NaiveLayout::of(&position).after(&raced.moves).is_won();
        assert_eq!(is_won, alone.outcome != Outcome::Unsolvable, "{position}");
        losses += usize::from(!is_won && alone.states > 3000);
    }
    assert!(losses > 0);
}

#[test]
fn a_stored_state_takes_under_forty_bytes() {
    let solve = |index, budget| deal("basic", 13, index).solve(&request(false, budget));
    let is_large = |answer: &fewest_puzzles::Answer| answer.states > 200_000;
    let (index, answer) = (0..999)
        .map(|index| (index, solve(index, Budget::new())))
        .find(|(_, answer)| is_large(answer))
        .unwrap();
    assert_eq!(solve(index, Budget::new().memory(40 * answer.states)).outcome, answer.outcome);
}
