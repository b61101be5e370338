//! `Option`.

use std::time::Duration;

use heterodox_rules::{Bits, Wide};

use super::Reader;
use super::words::squares;
use crate::language::OptionWord;
use crate::problem::{Mistake, Options};

impl Reader<'_> {
    pub(super) fn options(&mut self, options: &mut Options) -> Result<(), Mistake> {
        while let Some(option) =
            self.keyword("option", self.vocabulary(OptionWord::ALL, "options"))?
        {
            let (words, search) = (&mut self.words, &mut options.search);
            match option {
                OptionWord::Variations => search.variations = true,
                OptionWord::Try => search.refutations = search.refutations.max(1),
                OptionWord::Defence => search.refutations = words.number(0)?,
                OptionWord::SetPlay => search.set_play = true,
                OptionWord::NoThreat => search.no_threat = true,
                OptionWord::NoShortVariations => search.no_short_variations = true,
                OptionWord::PostKeyPlay => search.post_key = true,
                OptionWord::WhiteToPlay => search.white_to_play = true,
                OptionWord::Quodlibet => search.quodlibet = true,
                OptionWord::MaxSolutions => search.max_solutions = Some(words.number(1)?.into()),
                OptionWord::Threat => search.threat = Some(words.number(0)?),
                OptionWord::MaxFlights => search.max_flights = Some(words.number(0)?),
                OptionWord::NonTrivial => {
                    search.non_trivial = Some((words.number(0)?, words.number(0)?));
                }
                OptionWord::Duplex => options.duplex = true,
                OptionWord::HalfDuplex => options.half_duplex = true,
                OptionWord::NoWhiteKing => options.no_king[0] = true,
                OptionWord::NoBlackKing => options.no_king[1] = true,
                OptionWord::NoBoard => options.no_board = true,
                OptionWord::NoCastling => options.moved |= Wide::of(words.squares()?),
                OptionWord::MaxTime => {
                    options.time = Some(Duration::from_secs(words.number(1)?.into()));
                }
                OptionWord::EnPassant => {
                    let wanted =
                        "the start, skipped and end squares of the last move, as in `e7e6e5`";
                    let is_move = |cells: &Vec<_>| (3..=4).contains(&cells.len());
                    options.en_passant =
                        words.expect(wanted, |word| squares(word.text).filter(is_move))?;
                }
                // Distance bounds are always used, and progress goes to the terminal.
                OptionWord::Intelligent | OptionWord::MoveNumbers => {}
            }
            let cap = words.peek().filter(|word| word.text.parse::<u32>().is_ok());
            if let Some(cap) = cap.filter(|_| option == OptionWord::Intelligent) {
                let message = "a limit on the solutions for each final position is not supported";
                return Err(cap.mistake(message).help("leave the number out"));
            }
        }
        Ok(())
    }
}
