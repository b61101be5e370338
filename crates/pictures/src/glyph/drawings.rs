//! The drawings, embedded. Each is a white piece in four placeholder colours.

macro_rules! embed {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../drawings/", $name, ".svg")))),*]
    };
}

const DRAWINGS: &[(&str, &str)] = embed!(
    "amazon" "archbishop" "berolina" "bishop" "camel" "cannon" "centaur" "chameleon" "champion"
    "chancellor" "coordinator" "crowned-bishop" "crowned-rook" "dabbaba" "disc" "dragon" "duck"
    "elephant" "ferz" "giraffe" "gold" "hawk" "immobilizer" "king" "knight" "lance" "leaper" "lion"
    "man" "nightrider" "octagon" "ox" "pawn" "queen" "rook" "silver" "stone" "tile" "token-1"
    "token-2" "token-3" "token-4" "token-5" "token-6" "unicorn" "vao" "wall" "wazir"
    "withdrawer" "wizard" "zebra"
);

/// The colours of the body, its shading, the outline and the details, in that order.
pub type Palette = [&'static str; 4];

const PLACEHOLDERS: Palette = ["#fff", "#ccc", "#000", "#333"];

pub fn names() -> impl Iterator<Item = &'static str> {
    DRAWINGS.iter().map(|&(name, _)| name)
}

/// A drawing as one SVG group.
pub fn coloured(name: &str, palette: Palette) -> String {
    let (_, file) = DRAWINGS.iter().find(|(known, _)| *known == name).expect("names are checked");
    let group: String = file.lines().filter(|line| !line.contains("svg")).collect();
    let recolour = |part| match PLACEHOLDERS.iter().position(|&colour| colour == part) {
        Some(index) => palette[index],
        None => part,
    };
    group.split('"').map(recolour).collect::<Vec<_>>().join("\"")
}
