//! Giving each cell of a goal a cube of its own, by augmenting paths.

/// The cube for each cell, where `suits[cell]` has a bit for each cube that would do. If there is
/// no way, some cells that too few cubes suit.
pub(super) fn assign(suits: &[u64]) -> Result<Vec<usize>, Vec<usize>> {
    let mut cell_of = [None; 64];
    for cell in 0..suits.len() {
        let mut tried = 0;
        if !find_cube(cell, suits, &mut cell_of, &mut tried) {
            let rivals = (0..64).filter(|cube| tried >> cube & 1 == 1);
            let mut cells: Vec<_> = rivals.filter_map(|cube| cell_of[cube]).chain([cell]).collect();
            cells.sort_unstable();
            return Err(cells);
        }
    }
    Ok((0..suits.len())
        .filter_map(|cell| cell_of.iter().position(|&it| it == Some(cell)))
        .collect())
}

fn find_cube(cell: usize, suits: &[u64], cell_of: &mut [Option<usize>], tried: &mut u64) -> bool {
    while suits[cell] & !*tried != 0 {
        let cube = (suits[cell] & !*tried).trailing_zeros() as usize;
        *tried |= 1 << cube;
        if cell_of[cube].is_none_or(|rival| find_cube(rival, suits, cell_of, tried)) {
            cell_of[cube] = Some(cell);
            return true;
        }
    }
    false
}

/// Takes from `suits` each cube that leaves no way to serve the other cells.
pub(super) fn narrow(suits: &mut [u64]) {
    let mut possible = vec![0; suits.len()];
    for cell in 0..suits.len() {
        while let untried @ 1.. = suits[cell] & !possible[cell] {
            let (all, cube) = (suits[cell], 1 << untried.trailing_zeros());
            suits[cell] = cube;
            let cubes = assign(suits);
            suits[cell] = if cubes.is_ok() { all } else { all ^ cube };
            possible
                .iter_mut()
                .zip(cubes.unwrap_or_default())
                .for_each(|(it, cube)| *it |= 1 << cube);
        }
    }
}
