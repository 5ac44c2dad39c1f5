fn identity<T>(value: T) -> T {
    value
}
