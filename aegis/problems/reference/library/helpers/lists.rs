fn push<T>(items: &mut Vec<T>, item: T);

fn pop<T>(items: &mut Vec<T>) -> T;

fn remove<T>(items: &mut Vec<T>, index: usize) -> T;

fn insert<T>(items: &mut Vec<T>, index: usize, item: T);

fn swap<T>(items: &mut Vec<T>, i: usize, j: usize);

fn clear<T>(items: &mut Vec<T>);

fn reverse<T>(items: &mut Vec<T>);

fn sort<T>(items: &mut Vec<T>);

fn extend_from_slice<T>(items: &mut Vec<T>, more: &[T]);

fn to_vec<T>(items: &[T]) -> Vec<T>;

fn contains<T>(items: &[T], item: &T) -> bool;

/// A bound of a slice, within `0..=len`. A negative one counts from the end.
fn bound(index: i64, len: usize) -> usize {
    let from_start = if index < 0 { index + len as i64 } else { index };
    if from_start < 0 {
        0
    } else if from_start > len as i64 {
        len
    } else {
        from_start as usize
    }
}

fn slice<T>(items: &[T], start: i64, stop: i64) -> Seq<T> {
    let low = bound(start, items.len());
    let high = bound(stop, items.len());
    if low < high {
        items[low..high].to_vec()
    } else {
        Vec::new()
    }
}

fn slice_from<T>(items: &[T], start: i64) -> Seq<T> {
    items[bound(start, items.len())..items.len()].to_vec()
}

fn slice_to<T>(items: &[T], stop: i64) -> Seq<T> {
    items[0..bound(stop, items.len())].to_vec()
}

fn every<T>(items: &[T], step: i64) -> Seq<T> {
    assert!(step > 0);
    let mut result = Vec::new();
    let mut i = 0;
    while i < items.len() {
        result.push(own!(T, items[i]));
        i += step as usize;
    }
    result
}

fn reversed<T>(items: &[T]) -> Seq<T> {
    let mut result = items.to_vec();
    result.reverse();
    result
}

fn concat<T>(a: &[T], b: &[T]) -> Seq<T> {
    let mut result = a.to_vec();
    result.extend_from_slice(b);
    result
}

fn repeated<T>(items: &[T], times: i64) -> Seq<T> {
    let mut result = Vec::new();
    for _ in 0..times {
        result.extend_from_slice(items);
    }
    result
}

fn find_item<T>(items: &[T], item: &T) -> usize {
    let mut i = 0;
    while i < items.len() {
        if eq!(T, items[i], item) {
            break;
        }
        i += 1;
    }
    i
}

fn has<T>(items: &[T], item: &T) -> bool {
    find_item::<T>(items, item) < items.len()
}

fn index_of<T>(items: &[T], item: &T) -> usize {
    let i = find_item::<T>(items, item);
    assert!(i < items.len());
    i
}

fn count_of<T>(items: &[T], item: &T) -> Nat {
    let mut count: i64 = 0;
    for i in 0..items.len() {
        if eq!(T, items[i], item) {
            count += 1;
        }
    }
    count
}

fn equal_plain<T>(a: &[T], b: &[T]) -> bool {
    a == b
}

fn equal_items<T>(a: &[T], b: &[T]) -> bool {
    let mut i = 0;
    while i < a.len() && i < b.len() && eq!(T, a[i], b[i]) {
        i += 1;
    }
    i == a.len() && i == b.len()
}

fn equal_options<T>(a: Option<T>, b: Option<T>) -> bool {
    match (a, b) {
        (Some(x), Some(y)) => eq!(T, x, y),
        _ => a.is_none() && b.is_none(),
    }
}

fn less_items<T>(a: &[T], b: &[T]) -> bool {
    let mut i = 0;
    while i < a.len() && i < b.len() && eq!(T, a[i], b[i]) {
        i += 1;
    }
    i < b.len() && (i == a.len() || lt!(T, a[i], b[i]))
}
