//! Enums whose variants have one word each, in experiment files and in results alike.

pub trait Words: Copy + PartialEq + 'static {
    /// For a parameter, the first is the default.
    const WORDS: &'static [(&'static str, Self)];

    fn word(self) -> &'static str;

    fn from_word(word: &str) -> Option<Self> {
        let (_, variant) = Self::WORDS.iter().find(|(known, _)| *known == word)?;
        Some(*variant)
    }

    /// Leaves out the words that it does not know.
    fn from_words(words: &[String]) -> Vec<Self> {
        Vec::from_iter(words.iter().filter_map(|word| Self::from_word(word)))
    }

    fn all_words() -> Vec<&'static str> {
        Self::WORDS.iter().map(|(word, _)| *word).collect()
    }
}

/// Defines such an enum: `words! { pub enum Edge { Clamp = "clamp", Reject = "reject" } }`.
#[macro_export]
macro_rules! words {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $word:literal),+ $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        $visibility enum $name {
            $($(#[$variant_attribute])* #[serde(rename = $word)] $variant),+
        }

        impl $crate::support::words::Words for $name {
            const WORDS: &'static [(&'static str, Self)] = &[$(($word, Self::$variant)),+];

            fn word(self) -> &'static str {
                Self::WORDS[self as usize].0
            }
        }
    };
}

pub use crate::words;
