//! The checker finds each kind of mistake, and finds nothing in a sound puzzle.

use fewest::{
    Budget, Check, Dense, Heuristic, Packed, Puzzle, Reason, Reversible, Search, Symmetric,
    SymmetryReduced,
};

/// A walk on −9 to 9, toward 0, which makes the named mistake at state 7.
struct Walk(&'static str);

impl Walk {
    fn errs(&self, mistake: &str, at: i8) -> bool {
        self.0 == mistake && at == 7
    }
}

impl Puzzle for Walk {
    type State = i8;
    type Move = i8;

    fn moves(&self, &at: &i8, mut visit: impl FnMut(i8, i8)) {
        [-1, 1].into_iter().filter(|by| (at + by).abs() < 10).for_each(|by| visit(by, at + by));
    }
}

impl Reversible for Walk {
    fn predecessors(&self, &at: &i8, mut visit: impl FnMut(i8)) {
        if self.errs("extra", at) {
            visit(0);
        }
        self.moves(&at, |by, earlier| {
            if by < 0 || !self.errs("missing", at) {
                visit(earlier);
            }
        });
    }
}

impl Packed for Walk {
    type Key = i8;

    fn pack(&self, &at: &i8) -> i8 {
        at - i8::from(self.errs("key", at))
    }

    fn unpack(&self, key: i8) -> i8 {
        key
    }
}

impl Dense for Walk {
    fn rank_count(&self) -> usize {
        19
    }

    fn rank(&self, at: i8) -> usize {
        usize::from(at.abs_diff(-9)) - usize::from(self.errs("rank", at))
            + 9 * usize::from(self.errs("range", at))
    }
}

impl Heuristic for Walk {
    fn lower_bound(&self, &at: &i8) -> u32 {
        u32::from(at.unsigned_abs()) + u32::from(self.errs("bound", at))
    }
}

impl Symmetric for Walk {
    fn canonical(&self, at: i8) -> i8 {
        if self.errs("image", at) { 2 } else { at.abs() }
    }
}

#[test]
fn each_mistake_is_shown_with_its_states() {
    let cases: [(_, &[i8]); 8] = [
        ("none", &[]),
        ("key", &[7, 6]),
        ("rank", &[6, 7]),
        ("range", &[7]),
        ("missing", &[8, 7]),
        ("extra", &[0, 7]),
        ("bound", &[7, 6, 5, 4, 3, 2, 1, 0]),
        ("image", &[-6, 6]),
    ];
    for (mistake, states) in cases {
        let (walk, is_goal) = (Walk(mistake), |&at: &i8| at == 0);
        let check = Check::new(&walk, [0], 100);
        let found = check.keys().and(check.ranks()).and(check.predecessors());
        let found = found.and(check.admissibility(is_goal)).and(check.symmetry(is_goal));
        assert_eq!(found.err().map(|flaw| flaw.states).unwrap_or_default(), states, "{mistake}");
    }
    assert!(Check::new(&Walk("none"), [9], 3).admissibility(|&at| at == 0).is_err());
}

#[test]
fn a_one_way_puzzle_is_sampled_backward_for_its_heuristic() {
    /// Counts down to 0, with a heuristic that is too high from 2 up.
    struct Countdown;
    impl Puzzle for Countdown {
        type State = u8;
        type Move = ();
        fn moves(&self, left: &u8, mut visit: impl FnMut((), u8)) {
            left.checked_sub(1).into_iter().for_each(|next| visit((), next));
        }
    }
    impl Reversible for Countdown {
        fn predecessors(&self, left: &u8, visit: impl FnMut(u8)) {
            left.checked_add(1).into_iter().for_each(visit);
        }
    }
    impl Heuristic for Countdown {
        fn lower_bound(&self, &left: &u8) -> u32 {
            u32::from(left) * 3 / 2
        }
    }
    let shown = |check: Check<_>| check.admissibility(|&left| left == 0).unwrap_err().states;
    assert_eq!(shown(Check::new(&Countdown, [0], 9)), []);
    assert_eq!(shown(Check::backward(&Countdown, [0], 9)), [2, 1, 0]);
    assert_eq!(Check::new(&Countdown, [5], 9).two_way().unwrap_err().states, [5, 4]);
    assert_eq!(Check::new(&Walk("none"), [5], 9).two_way(), Ok(()));
}

#[test]
fn a_symmetry_reduced_search_has_half_the_states_and_real_moves() {
    let (reduced, mut search) = (SymmetryReduced(Walk("none")), Search::dense());
    let path = search.bidirectional(&reduced, [4], [0]).path().unwrap();
    assert_eq!(reduced.unfold(-4, &path).moves, [1; 4]);
    assert_eq!(search.bfs(&reduced, [0], |_| false).states(), 10);
}

#[test]
fn layers_end_with_the_states_or_with_a_limit() {
    let (walk, mut search) = (Walk("none"), Search::packed());
    let last = search.layers(&walk, [0]).last().unwrap().unwrap();
    assert_eq!((last.depth, last.states), (9, vec![-9, 9]));
    let mut search = search.budget(Budget::new().max_moves(1));
    let layers: Vec<_> = search
        .layers(&walk, [0])
        .map(|layer| layer.map(|layer| layer.depth).map_err(Reason::from))
        .collect();
    assert_eq!(layers, [Ok(0), Ok(1), Err(Reason::MaxMoves)]);
}
