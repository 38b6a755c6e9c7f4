//! `guesslab solve duel`.

use serde_json::json;

use super::solve::{Note, Solve};
use crate::built_in::duel::exact::{Choice, MAX_EXACT_PAIRS, MAX_PAIRS};
use crate::built_in::duel::solver::{
    AHEAD, ForTheLead, KNOWN, ToWin, for_the_lead, position, to_win,
};
use crate::game::Progress;
use crate::support::arguments::count_within;
use crate::support::input::InputError;
use crate::support::json;
use crate::support::text::{counted, grouped, significant};

const DIGITS: usize = 6;
const LARGEST_LEAD: i64 = MAX_PAIRS as i64;

#[derive(clap::Args)]
pub struct Args {
    /// The pairs on the table
    #[arg(long, value_name = "PAIRS", value_parser = count_within(1, MAX_PAIRS))]
    n: u64,
    /// How many of their cards both players know, no two of them alike
    #[arg(long, value_name = "K", default_value = "0", value_parser = count_within(0, MAX_PAIRS))]
    known: u64,
    /// The mover's pairs so far less the other's, which matters when playing to win
    #[arg(long, value_name = "PAIRS", default_value = "0")]
    #[arg(allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i64).range(-LARGEST_LEAD..=LARGEST_LEAD))]
    ahead: i64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Solve for Args {
    const ABOUT: &str = "The best move in Memory for two";

    fn answer(&self, note: Note, _: Progress) -> Result<String, InputError> {
        let position = position(self.n, self.known)?;
        let for_the_lead = for_the_lead(position);
        let to_win = (position.pairs <= MAX_EXACT_PAIRS).then(|| to_win(position, self.ahead));
        if to_win.is_none() {
            note(&format!(
                "{} pairs are past the limit of {MAX_EXACT_PAIRS} for the fraction and the score, which are left out",
                grouped(self.n)
            ));
        }
        if !self.json {
            return Ok(in_words(self, for_the_lead, to_win));
        }
        Ok(json::compact(&json!({
            "n": self.n,
            KNOWN: self.known,
            AHEAD: self.ahead,
            "lead": for_the_lead.lead,
            "fraction": for_the_lead.fraction.map(|fraction| fraction.to_string()),
            "move": for_the_lead.choice as u8,
            "score": to_win.as_ref().map(|best| best.score),
            "move_to_win": to_win.as_ref().map(|best| best.choice as u8),
        })))
    }
}

fn in_words(args: &Args, for_the_lead: ForTheLead, to_win: Option<ToWin>) -> String {
    let (pairs, known) = (counted(args.n, "pair"), counted(args.known, "known card"));
    let best = advice(for_the_lead.choice, args);
    let lead = significant(for_the_lead.lead, DIGITS);
    let mut text = format!(
        "With {pairs} on the table and {known}, between players who forget nothing:\n\n\
         For the greatest lead: {best}.\n\
         The rest of the game changes the mover's lead by {lead} on average."
    );
    if let Some(fraction) = for_the_lead.fraction.filter(|each| !each.is_integer()) {
        text += &format!("\nAs a fraction: {fraction}");
    }
    if let Some(ToWin { score, choice }) = to_win {
        let standing = match args.ahead {
            0 => "level".into(),
            ahead if ahead > 0 => format!("{} ahead", counted(ahead, "pair")),
            ahead => format!("{} behind", counted(-ahead, "pair")),
        };
        let score = significant(score, DIGITS);
        text += &format!("\n\nTo win, when {standing}: {}.", advice(choice, args));
        text += &format!("\nThe mover's score, P(win) + P(draw)/2, is {score}.");
    }
    text
}

fn advice(choice: Choice, args: &Args) -> &'static str {
    match choice {
        Choice::Pass => "pass",
        _ if args.known == args.n => {
            "turn any unknown card, take its partner, and so clear the table"
        }
        _ if args.known == 0 => "turn two unknown cards (the 2-move)",
        Choice::OneMove => {
            "turn an unknown card and take its partner if that is known, or else turn a known card (the 1-move)"
        }
        Choice::TwoMove => {
            "turn an unknown card and take its partner if that is known, or else turn another unknown card (the 2-move)"
        }
    }
}
