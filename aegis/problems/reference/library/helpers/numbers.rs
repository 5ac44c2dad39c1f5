/// The position that an index means: a negative one counts from the end.
fn wrap(index: i64, len: usize) -> usize {
    if index < 0 {
        len - (-index) as usize
    } else {
        index as usize
    }
}

fn floor_div(a: i64, b: i64) -> i64 {
    if a % b != 0 && (a < 0) != (b < 0) {
        a / b - 1
    } else {
        a / b
    }
}

/// The remainder that has the sign of `b`.
fn floor_mod(a: i64, b: i64) -> i64 {
    let rest = a % b;
    if rest != 0 && (rest < 0) != (b < 0) {
        rest + b
    } else {
        rest
    }
}

fn trunc_div(a: i64, b: i64) -> i64 {
    a / b
}

fn exact_div(a: i64, b: i64) -> i64 {
    assert!(a % b == 0);
    a / b
}

/// Checks that floating point would have computed with `x` exactly.
fn precise(x: i64) -> i64 {
    assert!(-4_503_599_627_370_496 < x && x < 4_503_599_627_370_496);
    x
}

fn pow2(exponent: i64) -> Nat {
    assert!(exponent < 63);
    1 << exponent
}

fn pow_mod(base: i64, exponent: i64, modulus: i64) -> Nat {
    assert!(exponent >= 0 && modulus > 0);
    let mut result = 1 % modulus;
    let mut square = base.rem_euclid(modulus);
    let mut rest = exponent;
    while rest > 0 {
        if rest % 2 == 1 {
            result = result * square % modulus;
        }
        square = square * square % modulus;
        rest /= 2;
    }
    result
}

/// Addition in which `i64::MAX` and its negation stand for the infinities.
fn add_inf(a: Extended, b: Extended) -> Extended {
    if a.abs() == i64::MAX {
        assert!(b != -a);
        a
    } else if b.abs() == i64::MAX {
        b
    } else {
        a + b
    }
}

/// Multiplication in which `i64::MAX` and its negation stand for the infinities.
fn mul_inf(a: Extended, b: Extended) -> Extended {
    if a.abs() != i64::MAX && b.abs() != i64::MAX {
        return a * b;
    }
    assert!(a != 0 && b != 0);
    if (a < 0) == (b < 0) {
        i64::MAX
    } else {
        -i64::MAX
    }
}

fn finite(x: Extended) -> i64 {
    assert!(x.abs() != i64::MAX);
    x
}

fn gcd(a: i64, b: i64) -> Nat {
    let mut x = a.abs();
    let mut y = b.abs();
    while y != 0 {
        let rest = x % y;
        x = y;
        y = rest;
    }
    x
}

fn lcm(a: i64, b: i64) -> Nat {
    if a == 0 || b == 0 {
        0
    } else {
        (a / gcd(a, b) * b).abs()
    }
}

fn isqrt(n: i64) -> Nat {
    assert!(n >= 0);
    let mut root = n;
    let mut next = n - n / 2;
    while next < root {
        root = next;
        next = (root + n / root) / 2;
    }
    root
}

fn factorial(n: i64) -> Nat {
    assert!(n >= 0);
    let mut product: i64 = 1;
    for factor in 1..n + 1 {
        product *= factor;
    }
    product
}

fn comb(n: i64, k: i64) -> Nat {
    assert!(n >= 0 && k >= 0);
    if k > n {
        return 0;
    }
    let steps = if k < n - k { k } else { n - k };
    let mut ways: i64 = 1;
    for i in 0..steps {
        ways = ways * (n - i) / (i + 1);
    }
    ways
}

fn bit_count(x: i64) -> Nat {
    x.abs().count_ones() as i64
}

fn bit_length(x: i64) -> Nat {
    let mut rest = x.abs();
    let mut bits: i64 = 0;
    while rest > 0 {
        rest /= 2;
        bits += 1;
    }
    bits
}

fn sum<T>(items: &[T]) -> T {
    let mut total: T = 0;
    for i in 0..items.len() {
        total += items[i];
    }
    total
}
