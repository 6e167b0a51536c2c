//! Random mazes that are the same on every run.

/// The four directions, each a quarter turn from the one before.
pub const DIRECTIONS: [(i16, i16); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// A linear congruential generator, with the constants of Knuth's MMIX.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = self.0.wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * limit as u64) >> 32) as usize
    }
}

/// The cell that is one step from `(x, y)`. Beyond the top or the left edge, it wraps round.
#[inline]
pub fn step((x, y): (u16, u16), direction: u8) -> (u16, u16) {
    let (right, down) = DIRECTIONS[usize::from(direction) % 4];
    (x.wrapping_add_signed(right), y.wrapping_add_signed(down))
}

/// A square of cells, each with the cost of entering it. A wall has the cost 0.
pub struct Maze {
    pub side: u16,
    pub costs: Vec<u8>,
}

impl Maze {
    /// A maze with an odd `side`, walled all round. It is carved depth-first, and then one in
    /// `loop_rarity` of the inner walls is removed.
    pub fn carve(side: u16, loop_rarity: usize, random: &mut Random) -> Self {
        let mut maze = Self { side, costs: vec![0; usize::from(side).pow(2)] };
        let mut stack = vec![((1, 1), (1, 1))];
        while let Some((door, room)) = stack.pop() {
            let is_new = maze.cost(room) == 0;
            if is_new || random.below(loop_rarity) == 0 {
                maze.open(door);
            }
            if is_new {
                maze.open(room);
                let first = random.below(4) as u8;
                let ways =
                    (first..first + 4).map(|way| (step(room, way), step(step(room, way), way)));
                stack.extend(ways.filter(|&(_, (x, y))| x < side && y < side));
            }
        }
        maze
    }

    #[inline]
    pub fn index(&self, (x, y): (u16, u16)) -> usize {
        usize::from(y) * usize::from(self.side) + usize::from(x)
    }

    #[inline]
    pub fn cost(&self, cell: (u16, u16)) -> u32 {
        self.costs[self.index(cell)].into()
    }

    pub fn open(&mut self, cell: (u16, u16)) {
        let index = self.index(cell);
        self.costs[index] = 1;
    }
}

/// Implements the weighted traits for a workload whose `successors` method lists states with costs.
macro_rules! weighted_puzzle {
    ($puzzle:ty, $state:ty) => {
        impl fewest::Puzzle for $puzzle {
            type State = $state;
            type Move = u32;

            #[inline]
            fn moves(&self, &state: &$state, mut visit: impl FnMut(u32, $state)) {
                self.successors(state).for_each(|(next, cost)| visit(cost, next));
            }
        }

        impl fewest::Weighted for $puzzle {
            type Cost = u32;

            fn cost(&self, _: &$state, &cost: &u32, _: &$state) -> u32 {
                cost
            }
        }
    };
}

pub(crate) use weighted_puzzle;
