pub fn probe(values: &[i64]) -> i64 {
    let mut sum = 0;
    for i in 0..values.len() {
        sum += values[i];
    }
    sum
}
