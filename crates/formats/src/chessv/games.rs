//! ChessV's internal games: their names, the built-in game that each is, and their letters.

use super::plain;

pub struct Internal {
    /// As ChessV 0.9 spells it.
    pub name: &'static str,
    pub id: &'static str,
    /// `letter=internal name` for each piece whose letter a built-in game might not share.
    letters: &'static str,
}

const fn game(name: &'static str, id: &'static str, letters: &'static str) -> Internal {
    Internal { name, id, letters }
}

const CAPABLANCA: &str = "A=Archbishop, C=Chancellor";
const BIRD: &str = "E=Archbishop, G=Chancellor";
const GRAND: &str = "C=Archbishop, M=Chancellor";
const SCHOOLBOOK: &str = "A=Archbishop, M=Chancellor";
const UNICORN: &str = "U=Unicorn, C=Chancellor, L=Lion";

/// The most general game of each board comes first, and so is preferred as a base.
pub const GAMES: [Internal; 60] = [
    game("Orthodox Chess", "chess", ""),
    game("Capablanca Chess", "capablanca", CAPABLANCA),
    game("Roman Chess", "roman", "C=General"),
    game("Cagliostro's Chess", "cagliostro", "A=Archbishop, C=Chancellor, G=Amazon"),
    game("Alapo", "alapo", ""),
    game("Almost Chess", "almost", "C=Chancellor"),
    game("Angels and Devils", "angels-and-devils", ""),
    game("Archchess", "archchess", "C=Squirrel, D=Ferz"),
    game("Berolina Chess", "berolina", "P=Berolina Pawn"),
    game("Bird's Chess", "bird", BIRD),
    game("Capablanca Chess, Aberg variant", "capablanca-aberg", CAPABLANCA),
    game("Capablanca Chess, Paulowich variant", "capablanca-paulowich", CAPABLANCA),
    game("Carrera's Chess", "carrera", "CE=Archbishop, CH=Chancellor"),
    game("Chess256", "chess256", ""),
    game("Chess 480", "chess480", ""),
    game("Chess with Augmented Knights", "augmented-knights", ""),
    game("Chess with Different Armies", "different-armies", ""),
    game("Chess with Ultima Pieces", "ultima-pieces", ""),
    game("Courier Chess", "courier-chess", "C=Bishop, B=Elephant, M=General, S=Wazir, Q=Ferz"),
    game("Cylindrical Chess", "cylindrical", ""),
    game("Diagonal Chess", "diagonal", ""),
    game("Diamond Chess", "diamond", ""),
    game("Embassy Chess", "embassy", GRAND),
    game("Emperor's Game", "emperors-game", "G=Amazon, A=Archbishop"),
    game("Eurasian Chess", "eurasian", "C=Cannon, V=Vao"),
    game("Exinction Chess", "extinction", ""),
    game("Fischer Random Chess", "chess960", ""),
    game("Great Chess", "great", "G=Amazon, V=Archbishop, W=Chancellor"),
    game(
        "Great Shatranj",
        "great-shatranj",
        "D=Woody Rook, R=Rook, E=Elephant-Ferz, G=General, M=Minister, H=High Priestess",
    ),
    game("Grand Chess", "grand", GRAND),
    game("Grotesque Chess", "grotesque", BIRD),
    game("Janus Chess", "janus", "J=Archbishop"),
    game("Janus Kamil Chess", "janus-kamil", "J=Archbishop, C=Camel"),
    game("Kinglet", "kinglet", ""),
    game("Ladorean Chess", "ladorean", GRAND),
    game("Latrunculi duo milia et septum", "latrunculi", "R=Dragon King, B=Dragon Horse"),
    game("Legan's Game", "legan", ""),
    game("Lemurian Shatranj", "lemurian-shatranj", "W=War Elephant"),
    game("Lions and Unicorns Chess", "lions-and-unicorns", UNICORN),
    game("Los Alamos Chess", "los-alamos", ""),
    game("Modern Kamil", "modern-kamil", "C=Camel"),
    game("Modern Shatranj", "modern-shatranj", "E=Elephant-Ferz, G=General"),
    game("Odin's Rune Chess", "odins-rune", ""),
    game("Opti Chess (mirror I)", "opti", CAPABLANCA),
    game(
        "Opulent Chess",
        "opulent",
        "A=Archbishop, C=Chancellor, N=Knight-Wazir, W=Camel-Ferz, L=Lion",
    ),
    game("Polymorph Chess", "polymorph", ""),
    game("Royal Court", "royal-court", "C=Knight-General"),
    game("Schoolbook Chess", "schoolbook", SCHOOLBOOK),
    game("Shatranj", "shatranj", "E=Elephant, G=Ferz"),
    game("Shatranj Kamil", "shatranj-kamil", "E=Elephant, G=Ferz, C=Dabbabah"),
    game("Shatranj Kamil (64)", "shatranj-kamil-64", "E=Elephant, G=Ferz, S=Silver General"),
    game("Sosarian Chess", "sosarian", "A=Archbishop, C=Chancellor, L=Lion"),
    game("Switching Chess", "switching", ""),
    game("TenCubed Chess", "tencubed", "A=Archbishop, M=Chancellor, C=Champion, W=Camel-Ferz"),
    game("Three Checks Chess", "three-checks", ""),
    game("Ultima", "ultima", ""),
    game("Unicorn Chess", "unicorn", UNICORN),
    game("Unicorn Great Chess", "unicorn-great", UNICORN),
    game("Unicorn Grand Chess", "unicorn-grand", UNICORN),
    game("Univers Chess", "univers", SCHOOLBOOK),
];

/// The manual's other spelling, and ChessV 2's names.
const OTHER_NAMES: [(&str, &str); 6] = [
    ("Extinction Chess", "extinction"),
    ("Chess", "chess"),
    ("Chess (Orthodox)", "chess"),
    ("Kinglet Chess", "kinglet"),
    ("Opti Chess", "opti"),
    ("Victorian Chess", "capablanca-paulowich"),
];

/// ChessV 2's letters, where they differ.
const SECOND_LETTERS: [(&[&str], &str); 3] = [
    (&["bird", "carrera", "embassy", "grotesque", "ladorean", "schoolbook", "univers"], CAPABLANCA),
    (&["great"], "G=Amazon, A=Archbishop, C=Chancellor"),
    (&["roman"], "A=General"),
];

/// How ChessV 2.2's games differ from those of 0.9, as a file would say it.
const SECOND_FORMS: [(&str, &str); 5] = [
    ("carrera", "$pawn-promotion-type = standard"),
    (
        "courier-chess",
        "remove-piece-type(Ferz)\nadd-piece-type(Queen)\n$pawn-promotion-type = queen\n\
        $array = rnbcmk1scbnr/1ppppp1pppp1/6q5/p5p4p/P5P4P/6Q5/1PPPPP1PPPP1/RNBCMK1SCBNR",
    ),
    ("great", "$array = rnbqkgabnr/ppppccpppp/4pp4/10/10/10/10/4PP4/PPPPCCPPPP/RNBQKGABNR"),
    (
        "janus-kamil",
        "remove-piece-type(Pawn)\nadd-piece-type(3-Step Pawn)\n\
        $castling-type = long close-rook\n\
        $array = crjnbqkbnjrc/pppppppppppp/12/12/12/12/12/12/PPPPPPPPPPPP/CRJNBQKBNJRC",
    ),
    ("opulent", "$array = rw6wr/clnbqkbnla/pppppppppp/10/10/10/10/PPPPPPPPPP/CLNBQKBNLA/RW6WR"),
];

/// One letter can mean a different piece in each army.
const ARMIES: [(&str, &str); 9] = [
    ("Fabulous FIDEs", "R=Rook, N=Knight, B=Bishop, Q=Queen"),
    ("Colorbound Clobberers", "C=Cleric, X=Phoenix, E=War Elephant, A=Archbishop"),
    ("Colorbound Clobberers II", "C=Cleric, X=Phoenix, E=War Elephant, A=Archbishop"),
    ("Nutty Knights", "R=Charging Rook, L=Narrow Knight, N=Charging Knight, C=Colonel"),
    ("Remarkable Rookies", "S=Short Rook, T=Woody Rook, L=Half-Duck, C=Chancellor"),
    ("Forward FIDEs", "R=Charging Rook, S=Knishop, I=Bishight, F=Forequeen"),
    ("All-Around Allstars", "R=Charging Rook, L=Narrow Knight, I=Bishight, C=Chancellor"),
    ("Meticulous Mashers", "F=Fourfer, L=Narrow Knight, B=B4nD, M=N2R4"),
    ("Almost Chess", "R=Rook, N=Knight, B=Bishop, C=Chancellor"),
];

impl Internal {
    pub fn named(name: &str) -> Option<&'static Internal> {
        let name = plain(name);
        let other = OTHER_NAMES.iter().find(|(other, _)| plain(other) == name);
        GAMES.iter().find(|game| other.map_or(plain(game.name) == name, |&(_, id)| id == game.id))
    }

    /// Each letter with its piece's internal name.
    pub fn letters(&self, is_second: bool) -> impl Iterator<Item = (&'static str, &'static str)> {
        let second = SECOND_LETTERS.iter().find(|(ids, _)| is_second && ids.contains(&self.id));
        pairs(second.map_or(self.letters, |&(_, letters)| letters))
    }

    pub fn second_form(&self) -> Option<&'static str> {
        SECOND_FORMS.iter().find(|(id, _)| *id == self.id).map(|&(_, statements)| statements)
    }
}

pub fn army_letters(army: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let found = ARMIES.iter().find(|(name, _)| plain(name) == plain(army));
    pairs(found.map_or("", |&(_, letters)| letters))
}

/// The manual's spelling of a value that an option spells in its own way.
pub fn spelling(value: &str) -> &str {
    let knights = ["Knight+Ferz", "Knight+Wazir", "Knight+Dabbabah", "Knight+Alfil"];
    let mut known = ARMIES.iter().map(|&(name, _)| name).chain(knights);
    known.find(|name| plain(name) == plain(value)).unwrap_or(value)
}

fn pairs(letters: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    letters.split(", ").filter_map(|pair| pair.split_once('='))
}
