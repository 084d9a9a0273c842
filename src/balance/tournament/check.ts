import { availableParallelism } from 'node:os';
import * as z from 'zod';
import type { Fields } from '../../core/fields.ts';
import type { Host } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { flagOrData, readFields } from '../../core/option-schemas.ts';
import { fillDefaults, NAMES, type OptionTable } from '../../core/options.ts';
import { listChanges, type Setting } from '../../core/rule-table.ts';
import { grouped, listed, quote } from '../../core/wording.ts';
import { findBot } from '../../turns/bots.ts';
import { isTurnGame } from '../../turns/descriptor.ts';
import { GAMES_A_DEAL } from '../../turns/tournament.ts';
import { buildSampler, type Experiment, type Variant } from '../experiment/experiment.ts';
import { EXPERIMENT_OPTIONS } from '../experiment/fields.ts';

const MOST_BOTS = 200;
/** Each worker keeps two processes of every program running, so a large class gets fewer workers unless it asks for more. */
const MOST_PROGRAMS = 64;

/** The options that say which games a tournament plays, and on how many threads. */
export const TOURNAMENT_FIELDS = {
  bots: {
    type: flagOrData<readonly string[], readonly string[]>(NAMES, z.array(z.string())),
    help: 'The bots that play, as a,b,c (default: all of your own). A class plays too',
  },
  games: { ...EXPERIMENT_OPTIONS.games, help: 'The games of each pair', default: 100 },
  seed: EXPERIMENT_OPTIONS.seed,
  workers: EXPERIMENT_OPTIONS.workers,
} as const satisfies OptionTable;

/** The names of the bots that the user brings. */
export interface EnteredBots {
  /** These play unless the fields name others. */
  readonly own: readonly string[];
  /** These always play. */
  readonly students: readonly string[];
}

/** A tournament as an experiment, whose numbered games are its deals. */
export function checkTournament(
  game: Game,
  fields: Fields,
  { own, students }: EnteredBots,
  settings: readonly Setting[],
  host: Host,
): Experiment {
  if (!isTurnGame(game))
    throw new InputError(`${game.title} has no seats for bots; name a turn game with --game`);
  const given = readFields(fields, TOURNAMENT_FIELDS);
  const { bots: names = own, games, seed, workers } = fillDefaults(TOURNAMENT_FIELDS, given);
  const place = fields.placeOf(['bots']);
  const bots = [...students, ...names].map((name) => findBot(name, place, game.bots));
  const student = bots.slice(students.length).find(({ name }) => students.includes(name));
  if (student)
    throw new InputError(
      `${quote(student.name)} is of the class, all of which plays; name only other bots`,
      place,
    );
  if (bots.length > MOST_BOTS) throw new InputError(`there are more bots than the limit of ${MOST_BOTS}`);
  if (bots.length < 2) {
    const choices = listed(
      game.bots.map(({ name }) => name).filter((name) => !students.includes(name)),
      'and',
    );
    throw new InputError(`a tournament needs two bots or more; name some of ${choices} with --bots`);
  }

  const options = { ...game.turns.options.parse({}), entrants: bots.map(({ name }) => name) };
  const table = game.rules.forRun({ settings, options, host });
  const set = listChanges(table, table.resolve(settings));
  const variant: Variant = { name: 'baseline', kind: 'baseline', set, options };
  buildSampler(game, variant, host, (option) => (option === 'entrants' ? place : undefined));

  const deals = Math.ceil(games / GAMES_A_DEAL);
  if (games % GAMES_A_DEAL !== 0) {
    const played = grouped(deals * GAMES_A_DEAL);
    host.warn(
      `each bot takes both seats equally often, so each pair plays ${played} games`,
      fields.placeOf(['games']),
    );
  }
  const programs = Math.max(bots.filter((bot) => 'close' in bot).length, 1);
  return {
    game,
    seed,
    games: deals,
    variants: [variant],
    files: [],
    sweep: [],
    nudges: [],
    goals: [],
    workers: workers ?? Math.min(availableParallelism(), Math.max(Math.floor(MOST_PROGRAMS / programs), 1)),
  };
}
