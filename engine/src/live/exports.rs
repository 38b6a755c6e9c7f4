//! What `templates/live/worker.js` calls. Requests and answers pass through one buffer.

use std::cell::RefCell;

use super::Session;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static SESSION: RefCell<Session> = RefCell::default();
}

/// Where the buffer is, once it has that `length`.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer by its answer, and gives the length of that.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        let answer = SESSION.with_borrow_mut(|session| session.answer(buffer));
        *buffer = answer.into_bytes();
        buffer.len()
    })
}
