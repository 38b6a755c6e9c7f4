//! Bold, script and other letters as the characters that Unicode has for them, since MathML Core has
//! no attribute for that (Unicode Standard, section 22.2).

/// Where each part of an alphabet begins; 0 if it has no such part.
pub struct Alphabet {
    latin: u32,
    greek: u32,
    digits: u32,
    /// Letters that Unicode had before, each followed by its character.
    older: &'static str,
}

const UPRIGHT: Alphabet = Alphabet::new(0, 0, 0, "");
const ITALIC: Alphabet = Alphabet::new(0x1D434, 0x1D6E2, 0, "hℎ");
const BOLD: Alphabet = Alphabet::new(0x1D400, 0x1D6A8, 0x1D7CE, "");
const BOLD_ITALIC: Alphabet = Alphabet::new(0x1D468, 0x1D71C, BOLD.digits, "");
const SCRIPT: Alphabet = Alphabet::new(0x1D49C, 0, 0, "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ");
const FRAKTUR: Alphabet = Alphabet::new(0x1D504, 0, 0, "CℭHℌIℑRℜZℨ");
const BLACKBOARD: Alphabet = Alphabet::new(0x1D538, 0, 0x1D7D8, "CℂHℍNℕPℙQℚRℝZℤ");
const SANS_SERIF: Alphabet = Alphabet::new(0x1D5A0, 0, 0x1D7E2, "");
const MONOSPACE: Alphabet = Alphabet::new(0x1D670, 0, 0x1D7F6, "");
/// In the order of the alphabets, after the small Greek letters.
const GREEK_VARIANTS: &str = "∂ϵϑϰϕϱϖ";

/// Of a command such as `mathbb`. `None` for one that is not known.
pub fn of_font(font: &str) -> Option<&'static Alphabet> {
    Some(match font {
        "mathrm" => &UPRIGHT,
        "mathit" | "mathnormal" => &ITALIC,
        "mathbf" => &BOLD,
        "boldsymbol" => &BOLD_ITALIC,
        "mathcal" | "mathscr" => &SCRIPT,
        "mathfrak" => &FRAKTUR,
        "mathbb" => &BLACKBOARD,
        "mathsf" => &SANS_SERIF,
        "mathtt" => &MONOSPACE,
        _ => return None,
    })
}

impl Alphabet {
    const fn new(latin: u32, greek: u32, digits: u32, older: &'static str) -> Self {
        Self {
            latin,
            greek,
            digits,
            older,
        }
    }

    /// `sign` itself if the alphabet lacks it.
    pub fn letter(&self, sign: char) -> char {
        if sign.is_ascii_alphabetic()
            && let Some((_, rest)) = self.older.split_once(sign)
        {
            return rest.chars().next().unwrap_or(sign);
        }
        let after = |first: char| u32::from(sign) - u32::from(first);
        let (start, place) = match sign {
            'A'..='Z' => (self.latin, after('A')),
            'a'..='z' => (self.latin, 26 + after('a')),
            '0'..='9' => (self.digits, after('0')),
            'Α'..='Ω' => (self.greek, after('Α')),
            'α'..='ω' => (self.greek, 26 + after('α')),
            _ => match GREEK_VARIANTS.chars().position(|variant| variant == sign) {
                Some(place) => (self.greek, 51 + place as u32),
                None => return sign,
            },
        };
        char::from_u32(start + place)
            .filter(|_| start > 0)
            .unwrap_or(sign)
    }
}
