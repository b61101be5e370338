//! The options that a GUI is offered, and `setoption`.

use anyhow::{Result, bail};
use heterodox_rules::definition::excerpt;

use super::{Dialect, Uci};
use crate::thinker::Setting;
use crate::wire::{flag, option_key};
use heterodox_weights::WeightsChoice;

/// The options of Fairy-Stockfish and of UCCI that steer something which this engine lacks.
#[rustfmt::skip]
const IDLE: [&str; 27] = [
    "Debug Log File", "Slow Mover", "nodestime", "UCI_ShowWDL", "SyzygyPath", "SyzygyProbeDepth",
    "Syzygy50MoveRule", "SyzygyProbeLimit", "Use NNUE", "EvalFile", "Contempt",
    "Analysis Contempt", "OwnBook", "UCI_Opponent",
    "batch", "debug", "usebook", "useegtb", "bookfiles", "egtbpaths", "evalapi", "idle",
    "promotion", "pruning", "knowledge", "randomness", "style",
];

impl Uci {
    pub(super) fn introduce(&self) {
        let dialect = self.stage.dialect;
        let offer = |name: &str, kind: &str| say!("{} type {kind}", dialect.option(name));
        say!("id name {}", crate::NAME);
        say!("id author the Heterodox authors");
        for setting in Setting::ALL {
            let (default, (min, max)) = (setting.default(), setting.range().into_inner());
            offer(setting.name(), &format!("spin default {default} min {min} max {max}"));
        }
        offer("Clear Hash", "button");
        for name in ["Ponder", "UCI_LimitStrength", "UCI_AnalyseMode", "UCI_Chess960", "TsumeMode"]
        {
            offer(name, "check default false");
        }
        if dialect == Dialect::Ucci {
            offer("usemillisec", "check default true");
        }
        let (names, errors) = self.stage.variants.names();
        let default = self.stage.default();
        offer("UCI_Variant", &format!("combo default {default} var {}", names.join(" var ")));
        offer("VariantPath", "string default <empty>");
        offer("Weights", "string default auto");
        for error in errors {
            dialect.error(&error);
        }
        say!("{}ok", dialect.name());
    }

    pub(super) fn set_option(&mut self, text: &str) -> Result<()> {
        let (name, value) = match text.split_once(char::is_whitespace) {
            Some(("name", rest)) => split_at_value(rest),
            _ if self.stage.dialect != Dialect::Ucci => {
                bail!("expected `setoption name NAME value VALUE`")
            }
            pair => pair.unwrap_or((text, "")),
        };
        let (name, value) = (name.trim(), value.trim());
        if let Some(setting) = Setting::named(name) {
            return self.thinker.set(setting, value);
        }
        match option_key(name).as_str() {
            // The GUI decides when to ponder or analyse, so these change nothing.
            "ponder" | "analysemode" => _ = flag(name, value)?,
            "limitstrength" => self.thinker.heeds_elo = flag(name, value)?,
            "usemillisec" => self.in_seconds = !flag(name, value)?,
            "hashsize" if value == "0" => {}
            "hashsize" => self.thinker.set(Setting::Hash, value)?,
            "clearhash" | "newgame" => self.thinker.forget(),
            "weights" => self.thinker.weights = WeightsChoice::read(value)?,
            "tsumemode" => self.stage.allows_tsume = flag(name, value)?,
            "variant" => self.stage.set_variant(value)?,
            "chess960" => self.stage.set_shuffled(flag(name, value)?)?,
            "variantpath" => self.stage.change_variants(|variants| variants.set_paths(value))?,
            key if IDLE.iter().any(|idle| option_key(idle) == key) => {
                self.stage.dialect.tell(&format!("`{}` has no effect here", excerpt(name)));
            }
            _ => bail!("unknown option `{}`", excerpt(name)),
        }
        Ok(())
    }
}

/// What stands before and after the word `value`.
fn split_at_value(text: &str) -> (&str, &str) {
    let keyword = text.split_whitespace().find(|&word| word == "value");
    keyword.map_or((text, ""), |word| {
        let at = word.as_ptr().addr() - text.as_ptr().addr();
        (&text[..at], &text[at + word.len()..])
    })
}
