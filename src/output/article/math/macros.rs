//! The author's macros, expanded before the parser sees a formula. The parser's own expansion has no
//! limit on size, so a few lines could fill the memory.

use std::collections::HashMap;

use super::Refusal;
use super::numbering::Numbering;

/// Tokens that the macros of one formula may produce.
const MOST_TOKENS: usize = 10_000;
/// What LaTeX and its usual packages have, in the parser's words.
const SYNONYMS: &str = r"
    \def\mbox{\text} \def\mathds{\mathbb} \def\mathbbm{\mathbb} \def\ensuremath#1{{#1}}
    \def\require#1{} \def\global{} \def\qedhere{} \def\nicefrac#1#2{{}^{#1}\!/_{#2}}
    \def\euro{\text{€}} \def\textsc{\text} \def\textsl{\textit} \def\hfill{\quad}";
/// These would define macros past the limit, or print to the terminal.
const REFUSED: [&str; 9] = [
    r"\edef",
    r"\xdef",
    r"\futurelet",
    r"\expandafter",
    r"\noexpand",
    r"\long",
    r"\message",
    r"\errmessage",
    r"\show",
];

#[derive(Clone)]
struct Token {
    /// A command with its backslash, or one character.
    text: String,
    /// Whether it keeps the parser's meaning, whatever the author defines later.
    is_primitive: bool,
}

#[derive(Clone, Default)]
struct Macro {
    parameters: usize,
    /// Of the first parameter, which is then optional.
    default: Option<Vec<Token>>,
    body: Vec<Token>,
}

pub struct Macros(HashMap<String, Macro>);

impl Default for Macros {
    fn default() -> Self {
        let mut macros = Self(HashMap::new());
        let defined = macros.expand(SYNONYMS, &mut Numbering::default());
        defined.expect("the synonyms are sound");
        macros
    }
}

impl Macros {
    /// Also takes in the definitions of `tex`, and hands its labels to `numbering`.
    pub fn expand(&mut self, tex: &str, numbering: &mut Numbering) -> Result<String, Refusal> {
        let mut input = Input::new(tex);
        let mut expanded = String::new();
        let mut produced = 0;
        while let Some(token) = input.0.pop() {
            let name = token.text.as_str();
            if let Some(known) = self.0.get(name).filter(|_| !token.is_primitive) {
                let tokens = known.applied(name, &mut input, MOST_TOKENS - produced)?;
                produced += tokens.len();
                input.0.extend(tokens.into_iter().rev());
                continue;
            }
            match name {
                r"\newcommand"
                | r"\renewcommand"
                | r"\providecommand"
                | r"\def"
                | r"\gdef"
                | r"\let"
                | r"\DeclareMathOperator" => self.define(name, &mut input)?,
                r"\label" | r"\ref" | r"\eqref" => {
                    expanded += &numbering.marker(name, spelled(&input.argument(name)?).trim());
                }
                _ if REFUSED.contains(&name) => {
                    return Err(Refusal::new(format!("cannot use `{name}`")));
                }
                _ => append(&mut expanded, name),
            }
        }
        // Its columns are those of an array, and it has no numbers.
        Ok(expanded
            .replace(r"\begin{eqnarray*}", r"\begin{darray}{rcl}")
            .replace(r"\end{eqnarray*}", r"\end{darray}"))
    }

    fn define(&mut self, command: &str, input: &mut Input) -> Result<(), Refusal> {
        let is_starred = input.take("*");
        let name = spelled(&input.argument(command)?).trim().to_owned();
        if !name.starts_with('\\') {
            let fault = format!("has `{command}` without a name such as \\E");
            return Err(Refusal::new(fault));
        }
        let mut new = Macro::default();
        match command {
            r"\let" => {
                input.take("=");
                new.body = input.argument(command)?;
                for token in &mut new.body {
                    token.is_primitive = true;
                }
                new = self.0.get(&spelled(&new.body)).cloned().unwrap_or(new);
            }
            r"\DeclareMathOperator" => {
                let star = if is_starred { "*" } else { "" };
                let words = spelled(&input.argument(command)?);
                new.body = tokens(&format!("\\operatorname{star}{{{words}}}"));
            }
            r"\def" | r"\gdef" => {
                while input.take("#") && input.0.pop().is_some() {
                    new.parameters += 1;
                }
                if input.0.last().is_some_and(|next| next.text != "{") {
                    let fault = format!("defines `{name}` with delimited parameters");
                    return Err(Refusal::new(fault));
                }
                new.body = input.argument(command)?;
            }
            _ => {
                if let Some(count) = input.optional() {
                    new.parameters = match spelled(&count).trim().parse() {
                        Ok(count @ 0..=9) => count,
                        _ => return Err(Refusal::new("needs 0 to 9 parameters in `[…]`")),
                    };
                }
                new.default = input.optional();
                new.body = input.argument(command)?;
            }
        }
        if command != r"\providecommand" || !self.0.contains_key(&name) {
            self.0.insert(name, new);
        }
        Ok(())
    }
}

impl Macro {
    /// Its body with its arguments from `input`, in fewer than `room` tokens.
    fn applied(&self, name: &str, input: &mut Input, room: usize) -> Result<Vec<Token>, Refusal> {
        let mut arguments = Vec::new();
        input.skip_spaces();
        if let Some(default) = &self.default {
            arguments.push(input.optional().unwrap_or_else(|| default.clone()));
        }
        while arguments.len() < self.parameters {
            arguments.push(input.argument(name)?);
        }
        let mut applied = Vec::new();
        let mut body = self.body.iter().peekable();
        while let Some(token) = body.next() {
            let number = body.peek().and_then(|next| next.text.parse::<usize>().ok());
            let argument = number.and_then(|number| arguments.get(number.checked_sub(1)?));
            match argument.filter(|_| token.text == "#") {
                Some(argument) => {
                    applied.extend_from_slice(argument);
                    body.next();
                }
                None => applied.push(token.clone()),
            }
            if applied.len() >= room {
                let help = "check that no macro uses itself; \\let\\old\\sqrt keeps a command's old meaning";
                let fault = format!("grows without end through `{name}`");
                return Err(Refusal::with_help(fault, help));
            }
        }
        Ok(applied)
    }
}

/// The tokens still to come, with the next one last.
struct Input(Vec<Token>);

impl Input {
    fn new(tex: &str) -> Self {
        Self(tokens(tex).into_iter().rev().collect())
    }

    fn skip_spaces(&mut self) {
        let is_space = |token: &mut Token| token.text.trim().is_empty();
        while self.0.pop_if(is_space).is_some() {}
    }

    fn take(&mut self, sign: &str) -> bool {
        self.skip_spaces();
        self.0.pop_if(|token| token.text == sign).is_some()
    }

    /// A group without its braces, or one token.
    fn argument(&mut self, command: &str) -> Result<Vec<Token>, Refusal> {
        let argument = if self.take("{") {
            self.up_to("}")
        } else {
            let single = self.0.pop_if(|token| token.text != "}");
            single.map(|token| vec![token])
        };
        argument.ok_or_else(|| Refusal::new(format!("lacks an argument of `{command}`")))
    }

    fn optional(&mut self) -> Option<Vec<Token>> {
        self.take("[").then(|| self.up_to("]")).flatten()
    }

    fn up_to(&mut self, end: &str) -> Option<Vec<Token>> {
        let mut taken = Vec::new();
        let mut depth = 0;
        loop {
            let token = self.0.pop()?;
            match token.text.as_str() {
                sign if sign == end && depth == 0 => return Some(taken),
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
            taken.push(token);
        }
    }
}

fn is_letter(sign: char) -> bool {
    sign.is_ascii_alphabetic() || sign == '@'
}

fn tokens(tex: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut signs = tex.chars().peekable();
    while let Some(sign) = signs.next() {
        let mut text = String::from(sign);
        if sign == '\\' {
            text.push(signs.next().unwrap_or(' '));
            while text.ends_with(is_letter) && signs.peek().copied().is_some_and(is_letter) {
                text.extend(signs.next());
            }
        }
        tokens.push(Token {
            text,
            is_primitive: false,
        });
    }
    tokens
}

/// A letter must not run into the command before it.
fn append(tex: &mut String, token: &str) {
    if token.starts_with(is_letter) {
        let before_letters = tex.trim_end_matches(is_letter);
        let backslashes = before_letters.len() - before_letters.trim_end_matches('\\').len();
        if before_letters.len() < tex.len() && backslashes % 2 == 1 {
            tex.push(' ');
        }
    }
    tex.push_str(token);
}

fn spelled(tokens: &[Token]) -> String {
    let mut tex = String::new();
    tokens
        .iter()
        .for_each(|token| append(&mut tex, &token.text));
    tex
}
