/// The position of `key` in a table of keys and values, or the table's length.
fn find_key<K, V>(table: &Dict<K, V>, key: &K) -> usize {
    let mut i = 0;
    while i < table.len() {
        if eq!(K, table[i].0, key) {
            break;
        }
        i += 1;
    }
    i
}

fn has_key<K, V>(table: &Dict<K, V>, key: &K) -> bool {
    find_key::<K, V>(table, key) < table.len()
}

fn get_or<K, V>(table: &Dict<K, V>, key: &K, default: V) -> V {
    let i = find_key::<K, V>(table, key);
    if i < table.len() {
        own!(V, table[i].1)
    } else {
        default
    }
}

/// The position of `key`, which is added with `default` if it is absent.
fn entry<K, V>(table: &mut Dict<K, V>, key: &K, default: V) -> usize {
    let i = find_key::<K, V>(table, key);
    if i == table.len() {
        table.push((own!(K, key), default));
    }
    i
}

fn put<K, V>(table: &mut Dict<K, V>, key: &K, value: V) {
    let i = find_key::<K, V>(table, key);
    if i < table.len() {
        table[i].1 = value;
    } else {
        table.push((own!(K, key), value));
    }
}

fn add<K, V>(counts: &mut Dict<K, V>, key: &K, amount: V) {
    let i = find_key::<K, V>(counts, key);
    if i < counts.len() {
        counts[i].1 += amount;
    } else {
        counts.push((own!(K, key), amount));
    }
}

fn take<K, V>(table: &mut Dict<K, V>, key: &K) -> V {
    let i = find_key::<K, V>(table, key);
    table.remove(i).1
}

fn clear_table<K, V>(table: &mut Dict<K, V>) {
    table.clear();
}

fn set_add<T>(set: &mut Set<T>, item: T) {
    if !has::<T>(set, pass!(T, item)) {
        set.push(item);
    }
}

fn set_discard<T>(set: &mut Set<T>, item: &T) {
    let i = find_item::<T>(set, item);
    if i < set.len() {
        set.remove(i);
    }
}

fn distinct<T>(items: &[T]) -> Set<T> {
    let mut set = Vec::new();
    for i in 0..items.len() {
        set_add::<T>(&mut set, own!(T, items[i]));
    }
    set
}

fn is_subset<T>(a: &[T], b: &[T]) -> bool {
    let mut i = 0;
    while i < a.len() && has::<T>(b, pass!(T, a[i])) {
        i += 1;
    }
    i == a.len()
}
