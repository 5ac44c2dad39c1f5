pub fn commonest_size(mut grid: Vec<Vec<i64>>) -> i64 {
    let rows = grid.len();
    let cols = grid[0].len();
    let mut sizes: Vec<(i64, i64)> = Vec::new();
    for i in 0..rows {
        for j in 0..cols {
            if grid[i][j] != 0 {
                let item = sink(i as i64, j as i64, rows as i64, cols as i64, &mut grid);
                add(&mut sizes, item, 1);
            }
        }
    }
    let mut items: Vec<i64> = Vec::new();
    for i in 0..sizes.len() {
        items.push(sizes[i].1);
    }
    if !items.is_empty() { largest(&items) } else { 0 }
}

fn sink(i: i64, j: i64, rows: i64, cols: i64, grid: &mut Vec<Vec<i64>>) -> i64 {
    if !(0 <= i && i < rows && 0 <= j && j < cols) || grid[i as usize][j as usize] == 0 {
        return 0;
    }
    grid[i as usize][j as usize] = 0;
    let mut total: i64 = 0;
    let items: Vec<i64> = vec![-1, 0, 1, 0, -1];
    for k in 1..items.len() {
        let di = items[k - 1];
        let dj = items[k];
        total += sink(i + di, j + dj, rows, cols, grid);
    }
    1 + total
}

fn add(counts: &mut Vec<(i64, i64)>, key: i64, amount: i64) {
    let i = find_key(counts, key);
    if i < counts.len() {
        counts[i].1 += amount;
    } else {
        counts.push((key, amount));
    }
}

fn largest(items: &[i64]) -> i64 {
    let mut best = items[0];
    for i in 1..items.len() {
        if best < items[i] {
            best = items[i];
        }
    }
    best
}

/// The position of `key` in a table of keys and values, or the table's length.
fn find_key(table: &[(i64, i64)], key: i64) -> usize {
    let mut i = 0;
    while i < table.len() {
        if table[i].0 == key {
            break;
        }
        i += 1;
    }
    i
}
