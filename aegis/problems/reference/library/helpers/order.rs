fn largest<T>(items: &[T]) -> T {
    let mut best = own!(T, items[0]);
    for i in 1..items.len() {
        if lt!(T, best, items[i]) {
            best = own!(T, items[i]);
        }
    }
    best
}

fn smallest<T>(items: &[T]) -> T {
    let mut best = own!(T, items[0]);
    for i in 1..items.len() {
        if lt!(T, items[i], best) {
            best = own!(T, items[i]);
        }
    }
    best
}

fn index_of_largest<T>(items: &[T]) -> usize {
    let mut best = 0;
    for i in 1..items.len() {
        if lt!(T, items[best], items[i]) {
            best = i;
        }
    }
    best
}

fn index_of_smallest<T>(items: &[T]) -> usize {
    let mut best = 0;
    for i in 1..items.len() {
        if lt!(T, items[i], items[best]) {
            best = i;
        }
    }
    best
}

fn insertion_sort<T>(items: &mut Vec<T>) {
    for i in 1..items.len() {
        let mut j = i;
        while j > 0 && lt!(T, items[j], items[j - 1]) {
            items.swap(j, j - 1);
            j -= 1;
        }
    }
}

/// A stable sort. `keys[i]` is the key of `items[i]`.
fn sort_by_keys<T, K>(items: &mut Vec<T>, mut keys: Vec<K>) {
    for i in 1..items.len() {
        let mut j = i;
        while j > 0 && lt!(K, keys[j], keys[j - 1]) {
            items.swap(j, j - 1);
            keys.swap(j, j - 1);
            j -= 1;
        }
    }
}

fn bisect_left<T>(items: &[T], item: &T, start: usize, stop: usize) -> usize {
    let mut low = start;
    let mut high = stop;
    while low < high {
        let middle = (low + high) / 2;
        if lt!(T, items[middle], item) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

fn bisect_right<T>(items: &[T], item: &T, start: usize, stop: usize) -> usize {
    let mut low = start;
    let mut high = stop;
    while low < high {
        let middle = (low + high) / 2;
        if lt!(T, item, items[middle]) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}

fn sift_up<T>(heap: &mut Vec<T>, top: usize, start: usize) {
    let mut i = start;
    while i > top && lt!(T, heap[i], heap[(i - 1) / 2]) {
        heap.swap(i, (i - 1) / 2);
        i = (i - 1) / 2;
    }
}

/// Moves the item at `top` down to a leaf, then up to its place.
fn sift_down<T>(heap: &mut Vec<T>, top: usize) {
    let mut i = top;
    while 2 * i + 1 < heap.len() {
        let left = 2 * i + 1;
        let child = if left + 1 == heap.len() || lt!(T, heap[left], heap[left + 1]) { left } else { left + 1 };
        heap.swap(i, child);
        i = child;
    }
    sift_up::<T>(heap, top, i);
}

fn heap_push<T>(heap: &mut Vec<T>, item: T) {
    heap.push(item);
    let last = heap.len() - 1;
    sift_up::<T>(heap, 0, last);
}

fn heap_pop<T>(heap: &mut Vec<T>) -> T {
    let last = heap.len() - 1;
    heap.swap(0, last);
    let top = heap.pop().unwrap();
    sift_down::<T>(heap, 0);
    top
}

fn heap_replace<T>(heap: &mut Vec<T>, item: T) -> T {
    assert!(heap.len() > 0);
    heap.push(item);
    heap_pop::<T>(heap)
}

fn heapify<T>(heap: &mut Vec<T>) {
    let mut i = heap.len() / 2;
    while i > 0 {
        i -= 1;
        sift_down::<T>(heap, i);
    }
}
