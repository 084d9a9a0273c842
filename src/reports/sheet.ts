/** Numbers stay numbers, so that a spreadsheet never takes a negative one for a formula. Null is an empty cell. */
export type SheetCell = string | number | null;

export interface Sheet {
  readonly header: readonly string[];
  readonly rows: readonly (readonly SheetCell[])[];
}
