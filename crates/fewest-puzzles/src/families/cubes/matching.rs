//! Bipartite matching by augmenting paths, which gives each cell of a goal a cube of its own.

/// The cube for each cell, where `compatible[cell]` has a bit for each cube that could fill it. If
/// there is no such matching, the error lists some cells that have too few compatible cubes between
/// them.
pub(super) fn assign(compatible: &[u64]) -> Result<Vec<usize>, Vec<usize>> {
    let mut cell_of = [None; 64];
    for cell in 0..compatible.len() {
        let mut tried = 0;
        if !augment(cell, compatible, &mut cell_of, &mut tried) {
            let contested = (0..64).filter(|cube| tried >> cube & 1 == 1);
            let mut cells: Vec<_> =
                contested.filter_map(|cube| cell_of[cube]).chain([cell]).collect();
            cells.sort_unstable();
            return Err(cells);
        }
    }
    Ok((0..compatible.len())
        .filter_map(|cell| cell_of.iter().position(|&matched| matched == Some(cell)))
        .collect())
}

/// Matches `cell` to a cube that has not been `tried`, moving other cells to other cubes if it
/// must.
fn augment(
    cell: usize,
    compatible: &[u64],
    cell_of: &mut [Option<usize>],
    tried: &mut u64,
) -> bool {
    while compatible[cell] & !*tried != 0 {
        let cube = (compatible[cell] & !*tried).trailing_zeros() as usize;
        *tried |= 1 << cube;
        if cell_of[cube].is_none_or(|other_cell| augment(other_cell, compatible, cell_of, tried)) {
            cell_of[cube] = Some(cell);
            return true;
        }
    }
    false
}

/// Removes from `compatible` each pair of a cell and a cube that is in no complete matching.
pub(super) fn narrow(compatible: &mut [u64]) {
    let mut possible = vec![0; compatible.len()];
    for cell in 0..compatible.len() {
        while let untried @ 1.. = compatible[cell] & !possible[cell] {
            let all = compatible[cell];
            let cube = 1 << untried.trailing_zeros();
            compatible[cell] = cube;
            let cubes = assign(compatible);
            compatible[cell] = if cubes.is_ok() { all } else { all ^ cube };
            for (possible, cube) in possible.iter_mut().zip(cubes.unwrap_or_default()) {
                *possible |= 1 << cube;
            }
        }
    }
}
