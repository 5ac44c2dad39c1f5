// Lets many programs share one compilation: each reads its arguments from, and writes its result to, the wire form.
pub struct Words<'a>(std::slice::Iter<'a, i64>);
pub trait Wire {
    fn read(words: &mut Words) -> Self;
    fn write(&self, out: &mut Vec<i64>);
}
impl Wire for i64 {
    fn read(words: &mut Words) -> Self { *words.0.next().unwrap() }
    fn write(&self, out: &mut Vec<i64>) { out.push(*self) }
}
impl Wire for u8 {
    fn read(words: &mut Words) -> Self { i64::read(words) as u8 }
    fn write(&self, out: &mut Vec<i64>) { out.push(*self as i64) }
}
impl Wire for bool {
    fn read(words: &mut Words) -> Self { i64::read(words) != 0 }
    fn write(&self, out: &mut Vec<i64>) { out.push(*self as i64) }
}
impl<T: Wire> Wire for Box<T> {
    fn read(words: &mut Words) -> Self { Box::new(T::read(words)) }
    fn write(&self, out: &mut Vec<i64>) { T::write(self, out) }
}
impl<T: Wire> Wire for Option<T> {
    fn read(words: &mut Words) -> Self { if bool::read(words) { Some(T::read(words)) } else { None } }
    fn write(&self, out: &mut Vec<i64>) {
        self.is_some().write(out);
        if let Some(value) = self { value.write(out) }
    }
}
impl<T: Wire> Wire for Vec<T> {
    fn read(words: &mut Words) -> Self {
        let mut items = Vec::new();
        for _ in 0..i64::read(words) { items.push(T::read(words)) }
        items
    }
    fn write(&self, out: &mut Vec<i64>) {
        out.push(self.len() as i64);
        for item in self { item.write(out) }
    }
}
macro_rules! tuple {
    ($($name:ident)*) => {
        impl<$($name: Wire),*> Wire for ($($name,)*) {
            fn read(words: &mut Words) -> Self { ($($name::read(words),)*) }
            fn write(&self, out: &mut Vec<i64>) { let ($($name,)*) = self; $($name.write(out);)* }
        }
    };
}
tuple!();
tuple!(A B);
tuple!(A B C);
tuple!(A B C D);
tuple!(A B C D E);
tuple!(A B C D E F);
macro_rules! linked {
    ($type:ident $empty:ident $node:ident $($field:ident)*) => {
        impl Wire for $type {
            fn read(words: &mut Words) -> Self {
                if !bool::read(words) { return $type::$empty }
                $(let $field = Wire::read(words);)*
                $type::$node($($field),*)
            }
            fn write(&self, out: &mut Vec<i64>) {
                out.push(matches!(self, $type::$node(..)) as i64);
                if let $type::$node($($field),*) = self { $($field.write(out);)* }
            }
        }
    };
}
