/** Of a monster file or a magic file, in characters. */
export const MAX_FILE_LENGTH = 1_000_000;
/** Monsters or cards in one file. Each is a row of the balance report. */
export const MAX_ENTRIES = 1000;
/** Of a monster, a card or a variable. */
export const MAX_NAME_LENGTH = 100;
/** Of a string, a description or an image. A table pads every row to its longest. */
export const MAX_TEXT_LENGTH = 1000;
export const MAX_WARNINGS = 20;
/** A set of slots is the bits of one small integer. */
export const MAX_SLOTS = 30;

/** The greatest size of a literal or of an arithmetic result. */
export const MAX_NUMBER = 1e9;
export const MAX_NESTING = 32;
/** In one expression. It bounds the time of a step, and the depth of the tree that a long sum makes. */
export const MAX_OPERATORS = 1000;
/** The steps that a game could take if every turn cast a card that used its whole budget. */
export const MAX_GAME_STEPS = 10_000_000;
