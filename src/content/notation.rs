//! Numbers as a language writes them.

/// The signs that differ between languages. The default only stands in while a catalogue loads.
#[derive(Default)]
pub struct Notation {
    pub decimal: String,
    pub thousands: String,
    /// Between the fields of a table for spreadsheets.
    pub delimiter: u8,
}

impl Notation {
    /// `english` may have several numbers and signs, but no words or commas between them.
    pub fn apply(&self, english: String) -> String {
        if self.decimal == "." && self.thousands == "," {
            return english;
        }
        let mut local = String::new();
        for sign in english.chars() {
            match sign {
                '.' => local += &self.decimal,
                ',' => local += &self.thousands,
                _ => local.push(sign),
            }
        }
        local
    }
}
