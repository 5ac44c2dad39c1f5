const MOD: i64 = 1_000_000_007;

pub enum Tree {
    Leaf,
    Node(i64, Box<Tree>, Box<Tree>),
}

fn unused(x: f64) -> f64 {
    x
}

fn add_to_all(tree: &mut Tree, amount: i64) {
    if let Tree::Node(value, left, right) = tree {
        *value = (*value + amount) % MOD;
        add_to_all(left, amount);
        add_to_all(right, amount);
    }
}

fn has_pair(nums: &[i64], target: i64) -> bool {
    for i in 0..nums.len() {
        for j in 0..i {
            if nums[i] + nums[j] == target {
                return true;
            }
        }
    }
    false
}

pub fn tour(grid: &mut Vec<Vec<i64>>, tree: &mut Tree, from: usize) -> bool {
    let total: i64 = grid[from].iter().filter(|&&x| x > 0).map(|x| x * x).sum();
    grid[0][from] += total;
    add_to_all(tree, total);
    grid.sort_by_key(|row| row.len());
    has_pair(&grid[0], total)
}
