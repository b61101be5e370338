mod openings;
mod statistics;
