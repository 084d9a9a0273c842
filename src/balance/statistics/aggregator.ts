import { RATES, type MeasureName, type Sampler } from '../../core/sampler.ts';
import { isTallied } from './distribution.ts';
import { WholeSums } from './whole-sums.ts';

/** A slot has four sums: the amounts, the bases, the games whose base is not 0, and those that gave true or false. */
const [AMOUNT, BASE, GAMES, BOOLEANS, PER_SLOT] = [0, 1, 2, 3, 4];
/** A pair of slots has four sums: the amount or base of one times the amount or base of the other. */
const PER_PAIR = 4;
/** A game's block is its number modulo this prime, so that no rotation of seats falls in step with the blocks. */
export const BLOCKS = 61;
/** Blocks take ten times the room of a slot's other sums, so past this many slots only the rates have them. */
const MOST_SLOTS_IN_BLOCKS = 1000;

/** What the games of each block added to one measure of one variant. */
export interface Blocks {
  readonly amounts: readonly number[];
  readonly bases: readonly number[];
}

/** Is told what one game added to each measure of a variant. The next game overwrites the arrays. */
export type GameListener = (
  variant: number,
  number: number,
  amounts: Float64Array,
  bases: Float64Array,
) => void;

/** What the games added to one measure of one variant. */
export interface SlotTotals {
  readonly amount: bigint;
  readonly base: bigint;
  readonly games: number;
  /** True if every game that counts gave true or false. */
  readonly isBoolean: boolean;
}

export const measureId = ({ table, row, column }: MeasureName): string =>
  JSON.stringify([table, row, column]);

/**
 * Plays games under several variants, adds them to a list of sums, and knows where each sum is in that list. Each
 * measure of each variant has a slot. Covariances need sums of products, which are kept only for the pairs of slots
 * that are compared: each slot with itself and with the baseline's, and rivals with rivals.
 */
export class Aggregator {
  private readonly firstSlots: number[] = [];
  private readonly variantsBySlot: number[];
  private readonly baselineSlots: Map<string, number>;
  private readonly pairs = new Map<number, number>();
  private readonly lefts: number[] = [];
  private readonly rights: number[] = [];
  private readonly amounts: Float64Array;
  private readonly bases: Float64Array;
  private readonly slotsInBlocks: number[];

  /** With `keepsBlocks`, the games are also summed by block, so that `sim compare` can pair two runs. */
  constructor(
    readonly samplers: readonly Sampler[],
    { keepsBlocks = false } = {},
  ) {
    let slots = 0;
    for (const { measures } of samplers) {
      this.firstSlots.push(slots);
      slots += measures.length;
    }
    this.variantsBySlot = samplers.flatMap(({ measures }, variant) => measures.map(() => variant));
    this.amounts = new Float64Array(slots);
    this.bases = new Float64Array(slots);
    this.baselineSlots = new Map(samplers[0]!.measures.map((measure, slot) => [measureId(measure), slot]));
    this.slotsInBlocks = samplers
      .flatMap(({ measures }) => (keepsBlocks ? measures : []))
      .flatMap(({ table }, slot) =>
        !this.isExact(slot) && (slot < MOST_SLOTS_IN_BLOCKS || table === RATES) ? [slot] : [],
      );

    samplers.forEach(({ measures, rivals }, variant) => {
      measures.forEach((measure, at) => {
        const slot = this.locateSlot(variant, at);
        this.keepPair(slot, slot);
        this.keepPair(slot, this.findBaselineSlot(measure, variant) ?? slot);
      });
      const rivalSlots = rivals.map((name) => this.findRateSlot(variant, name)!);
      for (const left of rivalSlots) for (const right of rivalSlots) this.keepPair(left, right);
    });
  }

  locateSlot(variant: number, measure: number): number {
    return this.firstSlots[variant]! + measure;
  }

  findRateSlot(variant: number, name: string): number | undefined {
    const at = this.samplers[variant]!.measures.findIndex(
      ({ table, row }) => table === RATES && row === name,
    );
    return at === -1 ? undefined : this.locateSlot(variant, at);
  }

  /** Returns undefined for a variant whose rates count something other than the baseline's. */
  findBaselineSlot(measure: MeasureName, variant = 0): number | undefined {
    const { samplers } = this;
    const isAlike = samplers[variant]!.rateMeaning === samplers[0]!.rateMeaning;
    return isAlike ? this.baselineSlots.get(measureId(measure)) : undefined;
  }

  isExact(slot: number): boolean {
    return this.samplers[this.variantsBySlot[slot]!]!.exhaustive !== undefined;
  }

  emptySums(): WholeSums {
    return new WholeSums(this.locateBlocks(this.slotsInBlocks.length));
  }

  /** Plays one game under every variant that leaves something to chance, and adds it to the sums. */
  playGame(seed: number, number: number, sums: WholeSums, onGame?: GameListener): void {
    this.samplers.forEach(({ exhaustive }, variant) => {
      if (!exhaustive) this.count(variant, seed, number, sums, onGame);
    });
    let at = this.locateBlocks(0) + (number % BLOCKS);
    for (const slot of this.slotsInBlocks) {
      sums.addProduct(at, this.amounts[slot]!, 1);
      sums.addProduct(at + BLOCKS, this.bases[slot]!, 1);
      at += 2 * BLOCKS;
    }
    this.addGameToSums(sums);
  }

  /** Plays the variants in which nothing is random, and returns their sums. They have few games. */
  playExact(onGame?: GameListener): WholeSums {
    const sums = this.emptySums();
    const sizes = this.samplers.map(({ exhaustive }) => exhaustive?.games ?? 0);
    for (let number = 1, most = Math.max(...sizes); number <= most; number++) {
      sizes.forEach((size, variant) => {
        if (number <= size) this.count(variant, 0, number, sums, onGame);
      });
      this.addGameToSums(sums);
    }
    return sums;
  }

  totals(sums: WholeSums, slot: number): SlotTotals {
    const total = (part: number): bigint => sums.total(PER_SLOT * slot + part);
    const games = Number(total(GAMES));
    const isBoolean = games > 0 && total(BOOLEANS) === total(GAMES);
    return { amount: total(AMOUNT), base: total(BASE), games, isBoolean };
  }

  /** The blocks of each slot that has them. */
  readBlocks(sums: WholeSums): Map<number, Blocks> {
    const from = (first: number): number[] =>
      Array.from({ length: BLOCKS }, (_, block) => Number(sums.total(first + block)));
    return new Map(
      this.slotsInBlocks.map((slot, at) => [
        slot,
        { amounts: from(this.locateBlocks(at)), bases: from(this.locateBlocks(at) + BLOCKS) },
      ]),
    );
  }

  /** The covariance of two slots' ratios, by the delta method, with each game as one observation. */
  covariance(sums: WholeSums, one: number, other: number): number {
    const pair = this.pairs.get(this.pairKey(one, other))!;
    const left = this.totals(sums, this.lefts[pair]!);
    const right = this.totals(sums, this.rights[pair]!);
    const product = (part: number): bigint => sums.total(this.locateProducts(pair) + part);
    // These terms nearly cancel, so they are computed in whole numbers.
    const residuals =
      left.base * (right.base * product(0) - right.amount * product(1)) -
      left.amount * (right.base * product(2) - right.amount * product(3));
    return Number(residuals) / Number((left.base * right.base) ** 2n);
  }

  private count(variant: number, seed: number, number: number, sums: WholeSums, onGame?: GameListener): void {
    const sampler = this.samplers[variant]!;
    const played = sampler.play(seed, number);
    if (sampler.listNotes)
      for (const [subject, text] of sampler.listNotes(played)) sums.addNote(subject, { number, text });
    const first = this.firstSlots[variant]!;
    let slot = first;
    for (const measure of sampler.measures) {
      const count = measure.count(played);
      if (count.length > 2 && count[2]) sums.addProduct(PER_SLOT * slot + BOOLEANS, 1, 1);
      if (isTallied(measure)) sums.addToTally(slot, count[0], 1);
      this.amounts[slot] = count[0];
      this.bases[slot++] = count[1];
    }
    onGame?.(variant, number, this.amounts.subarray(first, slot), this.bases.subarray(first, slot));
  }

  private addGameToSums(sums: WholeSums): void {
    const { amounts, bases, lefts, rights } = this;
    for (let slot = 0; slot < amounts.length; slot++) {
      sums.addProduct(PER_SLOT * slot + AMOUNT, amounts[slot]!, 1);
      sums.addProduct(PER_SLOT * slot + BASE, bases[slot]!, 1);
      sums.addProduct(PER_SLOT * slot + GAMES, bases[slot] === 0 ? 0 : 1, 1);
    }
    for (let pair = 0, at = this.locateProducts(0); pair < lefts.length; pair++, at += PER_PAIR) {
      const left = lefts[pair]!;
      const right = rights[pair]!;
      sums.addProduct(at, amounts[left]!, amounts[right]!);
      sums.addProduct(at + 1, amounts[left]!, bases[right]!);
      sums.addProduct(at + 2, bases[left]!, amounts[right]!);
      sums.addProduct(at + 3, bases[left]!, bases[right]!);
    }
    amounts.fill(0);
    bases.fill(0);
  }

  private locateProducts(pair: number): number {
    return PER_SLOT * this.amounts.length + PER_PAIR * pair;
  }

  private locateBlocks(place: number): number {
    return this.locateProducts(this.lefts.length) + 2 * BLOCKS * place;
  }

  private pairKey(one: number, other: number): number {
    return Math.min(one, other) * this.amounts.length + Math.max(one, other);
  }

  private keepPair(left: number, right: number): void {
    if (this.pairs.has(this.pairKey(left, right))) return;
    this.pairs.set(this.pairKey(left, right), this.lefts.length);
    this.lefts.push(left);
    this.rights.push(right);
  }
}
