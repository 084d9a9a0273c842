import type { Cell } from '../vocabulary.ts';

export const cellKey = ({ row, col }: Cell): string => `${row} ${col}`;

export const isSameCell = (one: Cell, other: Cell): boolean => one.row === other.row && one.col === other.col;
