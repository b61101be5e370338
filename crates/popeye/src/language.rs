//! The three languages, and the words of theirs that stand for no rule.

/// The first word of the input picks one, for the output too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    German,
    French,
}

/// One word in English, German and French.
pub(crate) type Names = [&'static str; 3];

impl Language {
    pub const ALL: [Language; 3] = [Language::English, Language::German, Language::French];

    pub(crate) fn of(self, names: Names) -> &'static str {
        names[self as usize]
    }
}

/// Declares an enum of keywords, each with its three names.
macro_rules! vocabulary {
    ($name:ident { $($variant:ident = $en:literal $de:literal $fr:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl $name {
            pub(crate) const ALL: &[(Names, $name)] = &[$(([$en, $de, $fr], $name::$variant)),*];

            pub(crate) fn name(self, language: Language) -> &'static str {
                language.of(Self::ALL[self as usize].0)
            }
        }
    };
}

pub(crate) const BEGIN: Names = ["BeginProblem", "AnfangProblem", "DebutProbleme"];

vocabulary!(Command {
    Next = "NextProblem" "WeiteresProblem" "Asuivre",
    End = "EndProblem" "EndeProblem" "FinProbleme",
    Pieces = "Pieces" "Steine" "Pieces",
    Forsyth = "Forsyth" "Forsyth" "Forsyth",
    GameArray = "InitialGameArray" "PartieAnfangsStellung" "PositionInitialePartie",
    Stipulation = "Stipulation" "Forderung" "Enonce",
    Condition = "Condition" "Bedingung" "Condition",
    Option = "Option" "Option" "Option",
    Author = "Author" "Autor" "Auteur",
    Origin = "Origin" "Quelle" "Source",
    Award = "Award" "Auszeichnung" "Prix",
    Title = "Title" "Titel" "Titre",
    Remark = "Remark" "Bemerkung" "Remarque",
    Protocol = "Protocol" "Protokoll" "Protocol",
    Twin = "Twin" "Zwilling" "Jumeau",
    ZeroPosition = "ZeroPosition" "NullStellung" "Zeroposition",
});

vocabulary!(Colour {
    White = "White" "Weiss" "Blanc",
    Black = "Black" "Schwarz" "Noir",
    Neutral = "Neutral" "Neutral" "Neutre",
});

vocabulary!(OptionWord {
    Variations = "Variations" "Varianten" "Variantes",
    Try = "Try" "Verfuehrung" "Essais",
    Defence = "Defence" "Widerlegung" "Defense",
    SetPlay = "SetPlay" "Satzspiel" "Apparent",
    NoThreat = "NoThreat" "OhneDrohung" "SansMenace",
    NoShortVariations = "NoShortVariations" "OhneKurzVarianten" "SansVariantesCourtes",
    PostKeyPlay = "PostKeyPlay" "NachSchluessel" "ApresCle",
    WhiteToPlay = "WhiteToPlay" "WeissBeginnt" "ApparentSeul",
    Duplex = "Duplex" "Duplex" "Duplex",
    HalfDuplex = "HalfDuplex" "HalbDuplex" "DemiDuplex",
    NoWhiteKing = "NoWk" "OhneWk" "SansRB",
    NoBlackKing = "NoBk" "OhneSk" "SansRN",
    NoCastling = "NoCastling" "KeineRochade" "SansRoquer",
    EnPassant = "EnPassant" "EnPassant" "EnPassant",
    Intelligent = "Intelligent" "Intelligent" "Intelligent",
    NoBoard = "NoBoard" "OhneBrett" "SansEchiquier",
    MoveNumbers = "MoveNumbers" "Zugnummern" "Trace",
    MaxTime = "MaxTime" "MaxZeit" "MaxTemps",
    MaxSolutions = "MaxSolutions" "MaxLoesungen" "MaxSolutions",
    Threat = "Threat" "Drohung" "Menace",
    MaxFlights = "MaxFlightsquares" "MaxFluchtFelder" "MaxCasesFuites",
    NonTrivial = "NonTrivial" "NichtTrivial" "NonTrivial",
    Quodlibet = "Quodlibet" "Quodlibet" "Quodlibet",
});

vocabulary!(TwinWord {
    Move = "Move" "Versetze" "Deplacement",
    Exchange = "Exchange" "Tausche" "Echange",
    Remove = "Remove" "Entferne" "Ote",
    Add = "Add" "Hinzufuegen" "Ajoute",
    Substitute = "Substitute" "Ersetze" "Remplace",
    Rotate = "rotate" "Drehung" "rotation",
    Mirror = "mirror" "Spiegelung" "miroir",
    Shift = "shift" "Verschiebung" "translation",
    Polish = "PolishType" "Farbwechsel" "CouleurEchange",
    Stipulation = "Stipulation" "Forderung" "Enonce",
    Condition = "Condition" "Bedingung" "Condition",
    Continued = "Continued" "Ferner" "Enplus",
});

vocabulary!(Phrase {
    Threat = "threat:" "Drohung:" "menace:",
    Zugzwang = "zugzwang." "Zugzwang." "blocus.",
    But = "but" "Aber" "mais",
    Refutes = "refutes." "Widerlegt." "Refute.",
    Undecidable = "cannot decide if this move is legal or not."
        "kann nicht entscheiden, ob dieser Zug legal ist."
        "on ne peut pas determiner si ce coup est legal.",
    Finished = "solution finished. Time =" "Loesung beendet. Zeit =" "solution terminee. Temps =",
    Partial = "Partial solution Time =" "Partielle Loesung Zeit =" "Solution partielle Temps =",
    ZeroPosition = "zeroposition" "NullStellung" "zeroposition",
});

impl Colour {
    /// As moves and twin headings write it.
    pub(crate) fn letter(self, language: Language) -> char {
        self.name(language).as_bytes()[0].to_ascii_lowercase().into()
    }
}
