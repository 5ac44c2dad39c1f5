fn character(code: i64) -> u8 {
    assert!(0 <= code && code < 128);
    code as u8
}

fn only_character(text: &Str) -> u8 {
    assert!(text.len() == 1);
    text[0]
}

fn is_digit(c: u8) -> bool {
    b'0' <= c && c <= b'9'
}

fn is_lower(c: u8) -> bool {
    b'a' <= c && c <= b'z'
}

fn is_upper(c: u8) -> bool {
    b'A' <= c && c <= b'Z'
}

fn is_alpha(c: u8) -> bool {
    is_lower(c) || is_upper(c)
}

fn is_space(c: u8) -> bool {
    (9 <= c && c <= 13) || (28 <= c && c <= 32)
}

fn to_lower(c: u8) -> u8 {
    if is_upper(c) {
        c + 32
    } else {
        c
    }
}

fn to_upper(c: u8) -> u8 {
    if is_lower(c) {
        c - 32
    } else {
        c
    }
}

fn lowercase(text: &Str) -> Str {
    let mut result = Vec::new();
    for i in 0..text.len() {
        result.push(to_lower(text[i]));
    }
    result
}

fn uppercase(text: &Str) -> Str {
    let mut result = Vec::new();
    for i in 0..text.len() {
        result.push(to_upper(text[i]));
    }
    result
}

fn digit(c: u8) -> Nat {
    assert!(is_digit(c));
    (c - b'0') as i64
}

fn parse_decimal(text: &Str) -> i64 {
    assert!(!text.is_empty());
    let mut sign: i64 = 1;
    let mut value: i64 = 0;
    for i in 0..text.len() {
        let c = text[i];
        if c == b'-' {
            sign = -1;
        } else if c != b'+' && c != b'_' && c > b' ' {
            value = value * 10 + digit(c);
        }
    }
    sign * value
}

fn parse_int(text: &Str, base: i64) -> i64 {
    assert!(!text.is_empty());
    let mut sign: i64 = 1;
    let mut value: i64 = 0;
    for i in 0..text.len() {
        let c = text[i];
        if c == b'-' {
            sign = -1;
        } else if c != b'+' && c != b'_' && !is_space(c) {
            let place = if is_alpha(c) { (to_lower(c) - b'a') as i64 + 10 } else { digit(c) };
            assert!(place < base);
            value = value * base + place;
        }
    }
    sign * value
}

fn to_text(number: i64, base: i64) -> Str {
    let mut text = Vec::new();
    let mut rest = number.abs();
    while rest > 0 || text.len() == 0 {
        let place = (rest % base) as u8;
        text.push(if place < 10 { b'0' + place } else { b'a' + place - 10 });
        rest /= base;
    }
    if number < 0 {
        text.push(b'-');
    }
    text.reverse();
    text
}

fn occurs_at(text: &Str, part: &Str, start: usize) -> bool {
    let mut i = 0;
    while i < part.len() && start + i < text.len() && text[start + i] == part[i] {
        i += 1;
    }
    i == part.len()
}

/// The first position of `part` at or after `start`, or -1.
fn find_text(text: &Str, part: &Str, start: usize) -> i64 {
    let mut i = start;
    while i + part.len() <= text.len() {
        if occurs_at(text, part, i) {
            return i as i64;
        }
        i += 1;
    }
    -1
}

/// The last position of `part`, or -1.
fn rfind_text(text: &Str, part: &Str) -> i64 {
    let mut i = text.len() as i64 - part.len() as i64;
    while i >= 0 {
        if occurs_at(text, part, i as usize) {
            return i;
        }
        i -= 1;
    }
    -1
}

fn ends_with(text: &Str, part: &Str) -> bool {
    part.len() <= text.len() && occurs_at(text, part, text.len() - part.len())
}

fn split(text: &Str, separator: &Str) -> Vec<Str> {
    assert!(separator.len() > 0);
    let mut parts = Vec::new();
    let mut part = Vec::new();
    let mut i = 0;
    while i < text.len() {
        if occurs_at(text, separator, i) {
            parts.push(part);
            part = Vec::new();
            i += separator.len();
        } else {
            part.push(text[i]);
            i += 1;
        }
    }
    parts.push(part);
    parts
}

fn split_words(text: &Str) -> Vec<Str> {
    let mut words = Vec::new();
    let mut word = Vec::new();
    for i in 0..text.len() {
        if !is_space(text[i]) {
            word.push(text[i]);
        } else if word.len() > 0 {
            words.push(word);
            word = Vec::new();
        }
    }
    if word.len() > 0 {
        words.push(word);
    }
    words
}

fn join(separator: &Str, parts: &[Str]) -> Str {
    let mut text = Vec::new();
    for i in 0..parts.len() {
        if i > 0 {
            text.extend_from_slice(separator);
        }
        text.extend_from_slice(&parts[i]);
    }
    text
}

fn replace(text: &Str, old: &Str, new: &Str) -> Str {
    let mut result = Vec::new();
    let mut i = 0;
    while i <= text.len() {
        let found = occurs_at(text, old, i);
        if found {
            result.extend_from_slice(new);
        }
        if found && !old.is_empty() {
            i += old.len();
        } else {
            if i < text.len() {
                result.push(text[i]);
            }
            i += 1;
        }
    }
    result
}

fn strip_start(text: &Str, unwanted: &Str) -> Str {
    let mut start = 0;
    while start < text.len() && unwanted.contains(&text[start]) {
        start += 1;
    }
    text[start..text.len()].to_vec()
}

fn strip_end(text: &Str, unwanted: &Str) -> Str {
    let mut stop = text.len();
    while stop > 0 && unwanted.contains(&text[stop - 1]) {
        stop -= 1;
    }
    text[0..stop].to_vec()
}
