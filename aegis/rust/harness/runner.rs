//! `runner LIBRARY BUDGET` serves calls to a compiled solution, and charges a step for each word it allocates.

use std::ffi::{c_char, c_void, CString};

extern "C" {
    fn dlopen(path: *const c_char, flags: i32) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> Option<extern "C-unwind" fn()>;
    fn __libc_malloc(size: usize) -> *mut c_void;
    fn __libc_calloc(count: usize, size: usize) -> *mut c_void;
    fn __libc_realloc(old: *mut c_void, size: usize) -> *mut c_void;
}

#[no_mangle]
unsafe extern "C" fn malloc(size: usize) -> *mut c_void {
    aegis_harness::charge(size as u64 / 8);
    __libc_malloc(size)
}

#[no_mangle]
unsafe extern "C" fn calloc(count: usize, size: usize) -> *mut c_void {
    aegis_harness::charge(count.saturating_mul(size) as u64 / 8);
    __libc_calloc(count, size)
}

#[no_mangle]
unsafe extern "C" fn realloc(old: *mut c_void, size: usize) -> *mut c_void {
    aegis_harness::charge(size as u64 / 16);
    __libc_realloc(old, size)
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let path = CString::new(arguments[1].as_str()).unwrap();
    let entry = unsafe {
        let library = dlopen(path.as_ptr(), 2);
        assert!(!library.is_null(), "cannot load {path:?}");
        std::mem::transmute(dlsym(library, c"aegis_call".as_ptr()).expect("no aegis_call"))
    };
    aegis_harness::serve(entry, arguments[2].parse().unwrap());
}
