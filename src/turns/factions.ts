import { InputError, type Place } from '../core/input-error.ts';
import { deriveSeed, Random } from '../core/random.ts';
import { checkNames } from './bots.ts';

/** An experiment counts a figure for each pair of factions in every game. */
const MOST_FACTIONS = 50;

/** With more line-ups than these, no experiment comes near playing them all, and each is drawn by itself. */
const MOST_LISTED = 10_000;

export function checkFactionNames(names: readonly string[], place: Place | undefined): void {
  if (names.length < 2 || names.length > MOST_FACTIONS)
    throw new InputError(`factions takes 2 to ${MOST_FACTIONS} names, not ${names.length}`, place);
  checkNames('faction', names, place);
}

/**
 * Deals factions to seats. Every line-up comes once in each cycle, in an order that is drawn afresh, so that neither an
 * unfinished cycle nor a rotation of bots favours a faction. No faction meets itself unless there are too few.
 */
export class FactionDealer {
  /** How many line-ups make a cycle; 1 if they are not dealt in cycles. */
  readonly cycleLength: number;
  /** Each faction, as often as it takes to fill the seats. */
  private readonly pool: readonly string[];
  private readonly lineUps: readonly (readonly string[])[] | undefined;
  private cycle: { seed: number; index: number; lineUps: readonly (readonly string[])[] } | undefined;

  constructor(
    readonly factions: readonly string[],
    private readonly seats: number,
  ) {
    const copies = Math.ceil(seats / factions.length);
    this.pool = factions.flatMap((name) => Array<string>(copies).fill(name));
    this.lineUps = factions.length > 0 ? listLineUps(factions, seats, copies) : [[]];
    this.cycleLength = this.lineUps?.length ?? 1;
  }

  /** One faction a seat, or none if the game has none. Line-ups count from 1. */
  deal(seed: number, number: number): readonly string[] {
    const { lineUps, cycleLength } = this;
    if (cycleLength === 1 && lineUps) return lineUps[0]!;
    const index = Math.floor((number - 1) / cycleLength);
    const createStream = (): Random => new Random(deriveSeed(seed, 'factions'), index);
    if (!lineUps)
      return createStream()
        .shuffle([...this.pool])
        .slice(0, this.seats);
    if (this.cycle?.seed !== seed || this.cycle.index !== index)
      this.cycle = { seed, index, lineUps: createStream().shuffle([...lineUps]) };
    return this.cycle.lineUps[(number - 1) % cycleLength]!;
  }
}

/** Every way to seat the factions, with at most `copies` of each. Returns undefined if there are too many to list. */
function listLineUps(factions: readonly string[], seats: number, copies: number): string[][] | undefined {
  let lineUps: string[][] = [[]];
  for (let seat = 0; seat < seats; seat++) {
    const longer: string[][] = [];
    for (const seated of lineUps) {
      const left = factions.filter((name) => seated.filter((other) => other === name).length < copies);
      if (longer.push(...left.map((name) => [...seated, name])) > MOST_LISTED) return undefined;
    }
    lineUps = longer;
  }
  return lineUps;
}
